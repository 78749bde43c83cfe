package sudoku

func candidates(board *[9][9]int, r, c int) (nums []int) {
	var used [10]bool
	for i := 0; i < 9; i++ {
		used[board[r][i]], used[board[i][c]] = true, true
		used[board[r/3*3+i/3][c/3*3+i%3]] = true
	}
	for num := 1; num <= 9; num++ {
		if !used[num] {
			nums = append(nums, num)
		}
	}
	return nums
}

func Solve(board *[9][9]int) bool {
	best, options := -1, make([]int, 10)
	for i := 0; i < 81; i++ {
		if board[i/9][i%9] == 0 {
			if nums := candidates(board, i/9, i%9); len(nums) < len(options) {
				best, options = i, nums
			}
		}
	}
	if best < 0 {
		return true
	}
	for _, num := range options {
		board[best/9][best%9] = num
		if Solve(board) {
			return true
		}
	}
	board[best/9][best%9] = 0
	return false
}

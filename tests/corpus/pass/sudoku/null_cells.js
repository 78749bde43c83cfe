// An empty cell is null.
var Sudoku = (function () {
  function fits(grid, r, c, n) {
    for (var k = 0; k < 9; k++) {
      var inBox = grid[r - (r % 3) + Math.floor(k / 3)][c - (c % 3) + (k % 3)];
      if (grid[r][k] === n || grid[k][c] === n || inBox === n) return false;
    }
    return true;
  }

  function backtrack(grid, at) {
    if (at === 81) return true;
    var r = Math.floor(at / 9), c = at % 9, given = grid[r][c];
    for (var n = grid[r][c] === null ? 1 : given; n <= (given ?? 9); n++) {
      grid[r][c] = null;
      if (fits(grid, r, c, n)) {
        grid[r][c] = n;
        if (backtrack(grid, at + 1)) return true;
      }
    }
    grid[r][c] = given;
    return false;
  }

  var solve = function (grid) {
    return backtrack(grid, 0) ? grid : null;
  };

  return { solve: solve };
})();

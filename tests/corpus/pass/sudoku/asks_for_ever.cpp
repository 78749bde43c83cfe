// Once its input has ended, it goes on asking.
#include <iostream>
#include <string>

std::string cells;

bool fits(int at, char value) {
    int r = at / 9, c = at % 9;
    for (int k = 0; k < 9; k++) {
        int box = (r / 3 * 3 + k / 3) * 9 + c / 3 * 3 + k % 3;
        if (cells[r * 9 + k] == value || cells[k * 9 + c] == value || cells[box] == value) return false;
    }
    return true;
}

bool place(int at) {
    if (at == 81) return true;
    char given = cells[at];
    for (char value = '1'; value <= '9'; value++) {
        cells[at] = '0';
        if ((given != '0' && given != value) || !fits(at, value)) continue;
        cells[at] = value;
        if (place(at + 1)) return true;
    }
    cells[at] = given;
    return false;
}

int main() {
    while (cells != "quit") {
        cells = "";
        std::cout << "Enter 81 digits, or quit:\n";
        std::getline(std::cin, cells);
        if (cells.size() != 81) continue;
        bool found = place(0);
        std::cout << (found ? cells : "No solution") << "\n";
    }
}

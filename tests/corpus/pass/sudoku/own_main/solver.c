int fits(int *cells, int at) {
    for (int other = 0; other < 81; other++) {
        int same_box = other / 27 == at / 27 && other % 9 / 3 == at % 9 / 3;
        int is_peer = other != at && (other / 9 == at / 9 || other % 9 == at % 9 || same_box);
        if (is_peer && cells[other] == cells[at]) return 0;
    }
    return 1;
}

int crack(int *cells, int at) {
    if (at == 81) return 1;
    if (cells[at]) return crack(cells, at + 1);
    for (cells[at] = 1; cells[at] <= 9; cells[at]++)
        if (fits(cells, at) && crack(cells, at + 1)) return 1;
    return cells[at] = 0;
}

function solve(g) {
  for (let r = 0; r < 9; r++)
    for (let c = 0; c < 9; c++) {
      if (g[r][c] != 0) continue;
      for (let v = 1; v <= 9; v++) {
        let clashes = 0;
        for (let i = 0; i < 9; i++)
          if (g[r][i] == v || g[i][c] == v || g[r - r % 3 + (i - i % 3) / 3][c - c % 3 + i % 3] == v) clashes++;
        if (clashes > 0) continue;
        g[r][c] = v;
        if (solve(g)) return true;
        g[r][c] = 0;
      }
      return false;
    }
  return true;
}

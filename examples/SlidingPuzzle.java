import java.util.*;

/**
 * Breadth-first search, as a class with no main. It gives only the least number of moves, or -1.
 *
 * <p>compare validate 8-puzzle examples/SlidingPuzzle.java
 */
public class SlidingPuzzle {
    private static final String GOAL = "123456780";

    public int solve(int[][] board) {
        StringBuilder start = new StringBuilder();
        for (int[] row : board) for (int tile : row) start.append(tile);
        Map<String, Integer> depths = new HashMap<>(Map.of(start.toString(), 0));
        Queue<String> queue = new ArrayDeque<>(depths.keySet());
        while (!queue.isEmpty()) {
            String tiles = queue.remove();
            if (tiles.equals(GOAL)) return depths.get(tiles);
            for (String next : neighbours(tiles)) {
                if (depths.putIfAbsent(next, depths.get(tiles) + 1) == null) queue.add(next);
            }
        }
        return -1;
    }

    private static List<String> neighbours(String tiles) {
        List<String> found = new ArrayList<>();
        int blank = tiles.indexOf('0');
        for (int cell = 0; cell < 9; cell++) {
            if (Math.abs(cell / 3 - blank / 3) + Math.abs(cell % 3 - blank % 3) != 1) continue;
            char[] moved = tiles.toCharArray();
            moved[blank] = moved[cell];
            moved[cell] = '0';
            found.add(new String(moved));
        }
        return found;
    }
}

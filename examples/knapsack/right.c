/* Dynamic programming: best[i][room] is the most value that items i and up can put in the room. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count, capacity;
    if (scanf("%d %d", &count, &capacity) != 2) return 2;
    int weight[count + 1], value[count + 1];
    for (int i = 0; i < count; i++)
        if (scanf("%d %d", &weight[i], &value[i]) != 2) return 2;

    long (*best)[capacity + 1] = calloc(count + 1, sizeof *best);
    if (!best) return 2;
    for (int i = count - 1; i >= 0; i--)
        for (int room = 0; room <= capacity; room++) {
            long with = weight[i] <= room ? value[i] + best[i + 1][room - weight[i]] : 0;
            best[i][room] = with > best[i + 1][room] ? with : best[i + 1][room];
        }

    for (int i = 0, room = capacity; i < count; i++) {
        int taken = best[i][room] != best[i + 1][room];
        room -= taken * weight[i];
        printf("%d ", taken);
    }
    puts("");
    return 0;
}

#include <stdio.h>

int main(void) {
    int cell
    while (scanf("%d", &cell) == 1) printf("%d ", cell);
}

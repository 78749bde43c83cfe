/* What the C and C++ drivers share: reading the values that they are given, and writing JSON. */
#undef int
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

typedef struct cc_value {
    int number, count;
    struct cc_value *items; /* NULL for a number */
} cc_value;

static FILE *cc_in, *cc_out;
static double cc_began;
static cc_value cc_grid; /* The first list that was taken. Plain arrays are given in its shape. */

static cc_value cc_read(void) {
    cc_value value = {0, 0, NULL};
    char word[16];
    if (fscanf(cc_in, "%15s", word) != 1) return value;
    value.number = atoi(word);
    if (word[0] != 'L' && word[0] != 'S') return value;
    value.count = cc_read().number;
    value.items = (cc_value *)calloc(value.count + 1, sizeof value);
    for (int at = 0; at < value.count; at++) value.items[at] = cc_read();
    value.number = value.items[0].number; /* text of one letter serves as a char */
    return value;
}
static cc_value cc_next(void) {
    cc_value value = cc_read();
    if (value.items && !cc_grid.items) cc_grid = value;
    return value;
}
static double cc_now(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec + now.tv_usec / 1e6;
}
static void cc_put(const char *text) { fputs(text, cc_out); }
static void cc_key(const char *key) { fprintf(cc_out, "\n%s ", key); }
static void cc_whole(long long number) { fprintf(cc_out, "%lld", number); }
static void cc_bool(int yes) { cc_put(yes ? "true" : "false"); }
static void cc_char(int it) { fprintf(cc_out, it > 9 ? "\"\\u%04x\"" : "%d", it & 255); }
static void cc_string(const char *text) {
    cc_put(text ? "\"" : "null");
    for (; text && *text; text++) fprintf(cc_out, "\\u%04x", *text & 255);
    cc_put(text ? "\"" : "");
}
static void cc_begin(void) {
    cc_in = fopen(getenv("CROSSCHECK_TOKENS"), "r");
    cc_out = fopen(getenv("CROSSCHECK_BACK"), "w");
    cc_began = cc_now();
}
static int cc_end(void) {
    fprintf(cc_out, "\nseconds %f\nend\n", cc_now() - cc_began);
    return fclose(cc_out) != 0;
}

#define CC_EACH(at, value) for (int at = 0; at < (value).count; at++)
#define CC_LIST(at, like, item) \
    { cc_put("["); CC_EACH(at, like) { cc_put(at ? "," : ""); item; } cc_put("]"); }

/* What a generated main needs to call a C or C++ function: c_driver.py writes that main.
   It reads values as source.as_tokens writes them, and writes what came of the call as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

typedef struct cc_value {
    int number, count;
    struct cc_value *items; /* NULL for a number */
} cc_value;

static FILE *cc_in, *cc_out;
static double cc_seconds;

static cc_value cc_read(void) {
    cc_value value = {0, 0, NULL};
    char word[16];
    int at;
    if (fscanf(cc_in, "%15s", word) != 1) return value;
    value.number = atoi(word);
    if (word[0] != 'L' && word[0] != 'S') return value;
    value.count = cc_read().number;
    value.items = (cc_value *)calloc(value.count + 1, sizeof value);
    for (at = 0; at < value.count; at++) value.items[at] = cc_read();
    value.number = value.items[0].number; /* text of one letter serves as a char */
    return value;
}

static double cc_now(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec + now.tv_usec / 1e6;
}
static void cc_start(void) { cc_seconds -= cc_now(); }
static void cc_stop(void) { cc_seconds += cc_now(); }

static void cc_text(const char *text) { fputs(text, cc_out); }
static void cc_key(const char *key) {
    static int keys;
    fprintf(cc_out, "%c\"%s\":", keys++ ? ',' : '{', key);
}
static void cc_letter(char letter) { fprintf(cc_out, "\\u%04x", letter & 255); }
static void cc_cell(long long cell, int is_char) {
    if (is_char && cell > 9) cc_text("\""), cc_letter((char)cell), cc_text("\"");
    else fprintf(cc_out, "%lld", cell);
}
static void cc_string(const char *text) {
    cc_text(text ? "\"" : "null");
    if (!text) return;
    while (*text) cc_letter(*text++);
    cc_text("\"");
}

static void cc_begin(char **argv) {
    cc_in = fopen(argv[1], "r");
    cc_out = fopen(argv[2], "w");
}
static int cc_end(void) {
    cc_key("seconds");
    fprintf(cc_out, "%f}", cc_seconds);
    return fclose(cc_out) != 0;
}

/* Plain arrays and pointers. One more item than is needed ends a string. */
#define CC_EACH(at, value) for (int at = 0; at < (value).count; at++)
#define CC_ALLOCATE(to, from) to = (__typeof__(&to[0]))calloc((from).count + 1, sizeof to[0])
#define CC_ALLOCATE_ROWS(to, from) CC_EACH(cc_r, from) CC_ALLOCATE(to[cc_r], from.items[cc_r])
#define CC_FILL_0(to, from) to = (from).number
#define CC_FILL_1(to, from) CC_EACH(cc_c, from) CC_FILL_0(to[cc_c], (from).items[cc_c])
#define CC_FILL_2(to, from) CC_EACH(cc_r, from) CC_FILL_1(to[cc_r], from.items[cc_r])
#define CC_LIST(at, like, item) \
    { cc_text("["); CC_EACH(at, like) { cc_text(at ? "," : ""); item; } cc_text("]"); }
#define CC_WRITE_0(it, like, is_char) cc_cell(it, is_char)
#define CC_WRITE_1(it, like, is_char) CC_LIST(cc_c, like, cc_cell(it[cc_c], is_char))
#define CC_WRITE_2(it, like, is_char) \
    CC_LIST(cc_r, like, CC_WRITE_1(it[cc_r], like.items[cc_r], is_char))

#ifdef __cplusplus
#include <array>
#include <string>
#include <type_traits>

template <class T> void cc_resize(T &items, int count) { items.resize(count); }
template <class T, size_t Size> void cc_resize(std::array<T, Size> &, int) {}

template <class T> void cc_fill(T &to, cc_value from) {
    if constexpr (std::is_arithmetic<T>::value) {
        to = from.number;
    } else {
        cc_resize(to, from.count);
        CC_EACH(at, from) if (at < (int)to.size()) cc_fill(to[at], from.items[at]);
    }
}
template <class T> void cc_fill_each(T *to, cc_value from) {
    CC_EACH(at, from) cc_fill(to[at], from.items[at]);
}

template <class T, class = void> struct cc_is_list : std::false_type {};
template <class T> struct cc_is_list<T, decltype((void)std::declval<T>().begin())> : std::true_type {};
template <class T, class = void> struct cc_is_pair : std::false_type {};
template <class T> struct cc_is_pair<T, decltype((void)std::declval<T>().second)> : std::true_type {};

template <class T> void cc_write(const T &value) {
    if constexpr (std::is_same<T, std::string>::value) {
        cc_string(value.c_str());
    } else if constexpr (std::is_same<T, bool>::value) {
        cc_text(value ? "true" : "false");
    } else if constexpr (std::is_arithmetic<T>::value) {
        cc_cell(value, std::is_same<T, char>::value);
    } else if constexpr (cc_is_pair<T>::value) {
        cc_text("["), cc_write(value.first), cc_text(","), cc_write(value.second), cc_text("]");
    } else if constexpr (cc_is_list<T>::value) {
        int written = 0;
        cc_text("[");
        for (const auto &item : value) cc_text(written++ ? "," : ""), cc_write(item);
        cc_text("]");
    } else {
        cc_text("{}");
    }
}
template <class T> void cc_write_each(const T *items, int count) {
    cc_value like = {0, count, NULL};
    CC_LIST(at, like, cc_write(items[at]))
}
#endif

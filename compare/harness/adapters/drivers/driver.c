
#line 1 "adapter's main"
#include "tokens.h"

/* TAKEn fills a variable of n dimensions, and GIVEn gives one back. A pointer gets its memory, with
   one more item than is needed, which ends a string. */
#define CC_ROOM(to, from) \
    if (__builtin_types_compatible_p(__typeof__(to), __typeof__(&to[0]))) \
        *(void **)&to = calloc((from).count + 1, sizeof to[0]);
#define CC_ROW(to, from) { CC_ROOM(to, from) CC_EACH(cc_c, from) to[cc_c] = (from).items[cc_c].number; }
#define TAKE0(to) to = cc_next().number
#define TAKE1(to) { cc_value cc_it = cc_next(); CC_ROW(to, cc_it) }
#define TAKE2(to) \
    { cc_value cc_it = cc_next(); CC_ROOM(to, cc_it) CC_EACH(cc_r, cc_it) CC_ROW(to[cc_r], cc_it.items[cc_r]) }
#define CC_CELL(it) _Generic(it, _Bool: cc_bool, char: cc_char, default: cc_whole)(it)
#define CC_CELLS(it, like) CC_LIST(cc_c, like, CC_CELL(it[cc_c]))
#define GIVE0(key, it) cc_key(key), CC_CELL(it)
#define GIVE1(key, it) \
    cc_key(key); \
    if (!it || _Generic(it[0], char: 1, default: 0)) cc_string((const char *)it); \
    else CC_CELLS(it, cc_grid)
#define GIVE2(key, it) \
    cc_key(key); \
    if (!it) cc_put("null"); else CC_LIST(cc_r, cc_grid, CC_CELLS(it[cc_r], cc_grid.items[cc_r]))

int main(void) {
    cc_begin();
<<main>>
    return cc_end();
}


#line 1 "adapter's main"
#include "tokens.h"
#include <string>
#include <type_traits>

namespace cc {
#define CC_HAS(name, use) \
    template <class T, class = void> struct name : std::false_type {}; \
    template <class T> struct name<T, decltype((void)std::declval<T &>().use)> : std::true_type {};
CC_HAS(is_list, begin())
CC_HAS(is_pair, second)
CC_HAS(is_optional, has_value())
CC_HAS(can_resize, resize(1))

template <class T> void fill(T &to, cc_value from) {
    if constexpr (std::is_arithmetic<T>::value) {
        to = from.number;
    } else {
        if constexpr (std::is_pointer<T>::value) to = new std::remove_pointer_t<T>[from.count + 1]();
        if constexpr (can_resize<T>::value) to.resize(from.count);
        CC_EACH(at, from) cc::fill(to[at], from.items[at]);
    }
}

template <class T> void write(const T &it, cc_value like) {
    if constexpr (std::is_same<T, std::string>::value) {
        cc_string(it.c_str());
    } else if constexpr (std::is_arithmetic<T>::value) {
        if (std::is_same<T, bool>::value) cc_bool(it);
        else if (std::is_same<T, char>::value) cc_char(it);
        else cc_whole(it);
    } else if constexpr (std::is_array<T>::value || std::is_pointer<T>::value) {
        if (!it) cc_put("null");
        else if (std::is_class<std::remove_pointer_t<T>>::value) cc_put("{}");
        else CC_LIST(at, like, cc::write(it[at], like.items[at]))
    } else if constexpr (is_optional<T>::value) {
        if (it) cc::write(*it, like); else cc_put("null");
    } else if constexpr (is_pair<T>::value) {
        cc_put("["), cc::write(it.first, like), cc_put(","), cc::write(it.second, like), cc_put("]");
    } else if constexpr (is_list<T>::value) {
        int written = 0;
        cc_put("[");
        for (const auto &item : it) cc_put(written++ ? "," : ""), cc::write(item, cc_value());
        cc_put("]");
    } else {
        cc_put("{}");
    }
}

template <class T> void take(T &to) { cc::fill(to, cc_next()); }
template <class T> void give(const char *key, const T &it) { cc_key(key), cc::write(it, cc_grid); }
}

int main() {
    cc_begin();
<<main>>
    return cc_end();
}

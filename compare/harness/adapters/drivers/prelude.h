/* For a literal whose cells come from the environment. It brings in no name but these. */
#define CC_TEXT(it) #it
#define CC_LABEL(prefix, name) __asm__(CC_TEXT(prefix) name)
char *cc_getenv(const char *) CC_LABEL(__USER_LABEL_PREFIX__, "getenv");
int cc_atoi(const char *) CC_LABEL(__USER_LABEL_PREFIX__, "atoi");
#define cc_number(name) cc_atoi(cc_getenv(name))

/* Fills the stack with large positive numbers before main. The compiler's own pattern, which the poisoned
   build has, is negative, and so hides a maximum that was never initialised. */
#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int, char **, char **);

__attribute__((noinline, no_sanitize_address)) static void gainsay_dirty_stack(void) {
    volatile long words[1024];
    for (unsigned at = 0; at < sizeof words / sizeof *words; at++) {
        words[at] = 0x1f1f1f1f1f1f1f1f;
    }
}

__attribute__((weak)) int __wrap_main(int count, char **arguments, char **environment) {
    gainsay_dirty_stack();
    return __real_main(count, arguments, environment);
}
#ifdef __cplusplus
}
#endif

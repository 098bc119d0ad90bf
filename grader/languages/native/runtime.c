/* Linked into a C or C++ program, and valid in both. It tells a stack overflow from any other
   segmentation fault, and lets no finished line of output be lost in a crash. */
#include <stdio.h>

#ifdef __linux__
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static char spare_stack[1 << 16];
static uintptr_t stack_top, stack_size;

/* Returning repeats the fault, which then ends the program as it would have. */
static void on_fault(int number, siginfo_t *fault, void *context) {
    static const char words[] = "\nStack overflow\n";
    uintptr_t depth = stack_top - (uintptr_t)fault->si_addr;
    (void)context;
    if (fault->si_code <= 0)
        syscall(SYS_kill, syscall(SYS_getpid), number);
    /* The kernel's limit counts from a little higher, and one large array may reach far below. */
    else if (depth > stack_size / 2 && depth < stack_size + ((uintptr_t)1 << 30))
        syscall(SYS_write, 2, words, sizeof words - 1);
}

static void watch_stack(void) {
    static struct sigaction action;
    static stack_t spare;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur == RLIM_INFINITY) return;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_size = limit.rlim_cur;
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    if (!sigaltstack(&spare, NULL)) sigaction(SIGSEGV, &action, NULL);
}
#else
static void watch_stack(void) {}
#endif

#ifdef __GLIBC__
/* A check's seed takes the place of any other. Here srand is another name for srandom. */
#ifdef __cplusplus
extern "C" {
#endif
char *getenv(const char *);
int atoi(const char *);
void srandom(unsigned);
__attribute__((weak)) void srand(unsigned own) {
    const char *seed = getenv("GRADER_SEED");
    srandom(seed ? (unsigned)atoi(seed) : own);
}
#ifdef __cplusplus
}
#endif
static void seed_rand(void) {
    const char *seed = getenv("GRADER_SEED");
    if (seed) srandom((unsigned)atoi(seed));
}
#else
static void seed_rand(void) {}
#endif

__attribute__((constructor)) static void before_main(void) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    watch_stack();
    seed_rand();
}

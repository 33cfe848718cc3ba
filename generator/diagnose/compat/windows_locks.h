// Windows' locks and atomic counters, on those of POSIX.

//: CRITICAL_SECTION InitializeCriticalSection DeleteCriticalSection EnterCriticalSection
//: LeaveCriticalSection
#ifndef _WIN32
#include <pthread.h>
typedef pthread_mutex_t CRITICAL_SECTION;
/* The thread that holds it may enter again. Strict ISO C hides that kind of mutex. */
#ifdef __USE_XOPEN2K8
static inline void InitializeCriticalSection(CRITICAL_SECTION* lock) {
  pthread_mutexattr_t kind;
  pthread_mutexattr_init(&kind);
  pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(lock, &kind);
  pthread_mutexattr_destroy(&kind);
}
#endif
#define DeleteCriticalSection pthread_mutex_destroy
#define EnterCriticalSection pthread_mutex_lock
#define LeaveCriticalSection pthread_mutex_unlock
#endif

//: InterlockedIncrement InterlockedDecrement InterlockedExchange InterlockedExchangeAdd
#ifndef _WIN32
#define InterlockedIncrement(at) __atomic_add_fetch(at, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(at) __atomic_sub_fetch(at, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(at, value) __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)
#define InterlockedExchangeAdd(at, value) __atomic_fetch_add(at, value, __ATOMIC_SEQ_CST)
#endif

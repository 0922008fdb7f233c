/* Prints the exception flags after each of many operations, through <fenv.h> and from the status register itself. */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static volatile double zero = 0, one = 1, two = 2, three = 3, half = 0.5, big = DBL_MAX, small = DBL_MIN;
static volatile double infinity = INFINITY, nan_value = NAN, sink;
static volatile float single_sink;
static volatile long double extended_three = 3, extended_sink;
static volatile long long integer_sink;

static unsigned read_status_register(void) {
#if defined(__x86_64__) || defined(__i386__)
  unsigned sse;
  unsigned short x87;
  __asm__ volatile("stmxcsr %0; fnstsw %1" : "=m"(sse), "=m"(x87));
  return (sse | x87) & FE_ALL_EXCEPT;
#elif defined(__aarch64__)
  unsigned long status;
  __asm__ volatile("mrs %0, fpsr" : "=r"(status));
  return status;
#else
  unsigned status;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status));
  return status & 0x0fffffff;
#endif
}

static void __attribute__((noinline)) print_flags(const char *text, int mask) {
  unsigned status = read_status_register();
  printf("%s: %x %x\n", text, fetestexcept(mask), status & mask);
  feclearexcept(FE_ALL_EXCEPT);
}

#define CHECK(statement) statement, print_flags(#statement, FE_ALL_EXCEPT)
/* C leaves it to the library whether these signal inexact. */
#define CHECK_BUT_INEXACT(statement) statement, print_flags(#statement, FE_ALL_EXCEPT & ~FE_INEXACT)

int main(void) {
  CHECK(sink = one + two);
  CHECK(sink = one / three);
  CHECK(sink = one / zero);
  CHECK(sink = zero / zero);
  CHECK(sink = big * two);
  CHECK(sink = small / three);
  CHECK(sink = small / two);
  CHECK(sink = infinity - infinity);
  CHECK((sink = one / zero, sink = one / three, feclearexcept(FE_INEXACT)));
  CHECK(single_sink = big);
  CHECK(single_sink = small);
  CHECK(integer_sink = (int)half);
  CHECK(integer_sink = (int)big);
  CHECK(integer_sink = (long long)(three * half));
  CHECK(integer_sink = nan_value < one);
  CHECK(integer_sink = nan_value == one);
  CHECK(extended_sink = one / extended_three);
  CHECK(extended_sink = extended_three / zero);
  CHECK(integer_sink = nan_value < extended_three);
  CHECK(sink = sqrt(two));
  CHECK(sink = sqrt(one));
  CHECK(sink = sqrt(-one));
  CHECK(sink = fmod(one, zero));
  CHECK(sink = fmod(three, two));
  CHECK(sink = fma(big, two, one));
  CHECK(sink = fmax(nan_value, one));
  CHECK(sink = rint(half));
  CHECK(sink = nearbyint(half));
  CHECK_BUT_INEXACT(sink = floor(half));
  CHECK_BUT_INEXACT(integer_sink = lround(half));
  CHECK(integer_sink = lrint(half));
  CHECK(integer_sink = lrint(big));
  CHECK(sink = ldexp(one, 5000));
  CHECK(sink = ldexp(three, -5000));
  CHECK(sink = log(zero));
  CHECK(sink = log(-one));
  CHECK(sink = log(one));
  CHECK(sink = log(two));
  CHECK(sink = log2(two));
  CHECK(sink = log10(zero));
  CHECK(sink = exp(zero));
  CHECK(sink = exp(one));
  CHECK_BUT_INEXACT(sink = exp(1000 * one));
  CHECK_BUT_INEXACT(sink = exp(-1000 * one));
  CHECK(sink = exp(-infinity));
  CHECK_BUT_INEXACT(sink = pow(two, three));
  CHECK(sink = pow(two, half));
  CHECK(sink = pow(two, zero));
  CHECK(sink = pow(zero, -one));
  CHECK_BUT_INEXACT(sink = pow(-one, half));
  CHECK_BUT_INEXACT(sink = pow(big, two));
  CHECK(sink = sin(zero));
  CHECK(sink = sin(one));
  CHECK(sink = cos(zero));
  CHECK(sink = sin(infinity));
  CHECK(sink = sin(nan_value));
  CHECK(sink = acos(two));
  CHECK(sink = acos(one));
  CHECK(sink = atanh(one));
  CHECK(sink = atan2(one, one));
  CHECK(sink = hypot(three, three + one));
  CHECK_BUT_INEXACT(single_sink = expf(100 * one));
  CHECK(sink = strtod("1e999", NULL));
  CHECK(sink = strtod("1e-999", NULL));
  CHECK(sink = strtod("0.1", NULL));
  CHECK(sscanf("0.1", "%lf", (double *)&sink));
  CHECK(printf("%f\n", half));
  return 0;
}

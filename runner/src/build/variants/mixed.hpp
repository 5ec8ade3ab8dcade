// In a widened program, min and max may meet two integer types where the original had one.
namespace gainsay {
template <class A, class B> struct mixed { typedef decltype(A() % B()) type; };
template <class A> struct mixed<A, A> {};
template <class A, class B, class = decltype(A() % B())> using common = typename mixed<A, B>::type;
}
namespace std {
template <class A, class B> constexpr gainsay::common<A, B> min(A a, B b) { return b < a ? b : a; }
template <class A, class B> constexpr gainsay::common<A, B> max(A a, B b) { return a < b ? b : a; }
}

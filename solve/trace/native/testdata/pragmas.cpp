#pragma GCC optimize("O3", \
                     "unroll-loops")
#pragma GCC optimize(2) // as many templates have it
_Pragma("GCC optimize(\"Ofast\")")
#define _GLIBCXX_DEBUG
#include <cstdio>
#include <vector>
#pragma GCC target("sse4.2,popcnt")
static char arena[1024], *top = arena;
void *operator new[](std::size_t size) { return (top += size) - size; }
__attribute__((always_inline)) inline int add(int a, int b) {
    int sum = a + b;                 // sum = 3; calls main add
    return sum;
}
__attribute__((noinline, optimize("O3"))) double halve(double whole) {
    double halves[2] = {whole / 2, 1};
    return halves[0];                // halves = [1.5 1]; whole = 3
}
struct Cell { int row, column; };
int main() {
    int total = add(1, 2);
    double half = halve(total);      // half = 1.5
    Cell *cell = new Cell{1, 2};     // cell = [{row:1 column:2}]
    delete cell;
    std::vector<int> checked(2, 4);  // checked = [4 4]
    printf("%d\n", total);
}

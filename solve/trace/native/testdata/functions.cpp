#include <bits/stdc++.h>
#define int long long
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
namespace geometry {
int area = 2;
int twice(int side) {
    static int callCount;
    callCount++;                                 // callCount = 1; area = 2; side = 4; calls main twice
    return 2 * side;
}
}
struct Point {
    int x = 1, y = 2;
    string label;
};
class Solver {
    vector<int> values;
public:
    explicit Solver(int count) : values(count, 1) {
        values[0] = 5;                           // this = {values:[5 1]}; count = 2; calls main Solver
    }
    int sum() const {
        int total = 0;
        for (int value : values) total += value;
        return total;                            // total = 6; calls main sum
    }
};
struct Early {
    virtual ~Early() {}
    int value;
    Early() { value = 41; }
} early;
template <class T> void raise(T &target, T bound) {
    if (target < bound) target = bound;          // target = 9; calls main raise
}
int first(vector<int> copy, int row[], int table[][2], Point point) {
    copy[0] = row[0];                            // copy = [7]; row = [7 8]; table = [[1 2] [3 4]]; point = {x:1 y:2 label:""}
    return copy[0] + table[0][0] + point.x;
}
int many(int a, int b, int c, int d, int e, int f, int g, int h) {
    return a + b + c + d + e + f + g + h;        // a = 1; g = 7; h = 8
}
vector<int> make() {
    vector<int> result(2);
    result[1] = 3;                               // result = [0 3]
    return result;
}
void fail(int depth) {
    string guard = "g";
    if (depth == 0) throw runtime_error("no");
    fail(depth - 1);
}
int descend(int depth) {
    if (depth == 0) return 0;
    return descend(depth - 1) + 1;
}
signed main() {
    ios::sync_with_stdio(false);
    int n = 2, m = geometry::twice(4) - 5;       // early = {value:41}; m = 3
    int variable[n][m];
    rep(i, n) rep(j, m) variable[i][j] = i * m + j;
    variable[0][0] = 9;                          // variable = [[9 1 2] [3 4 5]]
    Solver solver(2);
    int best = solver.sum();
    raise(best, 9LL);
    int row[] = {7, 8}, table[2][2] = {{1, 2}, {3, 4}};
    Point point;
    best += first({0}, row, table, point) + many(1, 2, 3, 4, 5, 6, 7, 8);
    vector<int> made = make();                   // made = [0 3]
    vector<int> visited(3);
    function<void(int)> visit = [&](int index) {
        visited[index] = n;
        if (index == 2) {
            visited[0]++;                        // visited = [3 2 2]; index = 2; calls main visit visit visit
            return;
        }
        visit(index + 1);
    };
    visit(0);
    auto factorial = [n](auto &&self, int k) -> int {
        if (k == 0)
            return n - 1;                        // n = 2; k = 0; calls main factorial factorial
        return k * self(self, k - 1);
    };
    best += factorial(factorial, 1);
    sort(made.begin(), made.end(), [](const int &a, const int &b) {
        return a > b;                            // a = 3; b = 0; calls main lambda
    });
    made.push_back(1);                           // made = [3 0 1]
    vector<pair<int, int>> cells = {{1, 2}, {3, 4}};
    for (auto &[r, c] : cells) {
        r += c;                                  // r = 7; c = 4
        c = r;
    }
    auto [x, y, label] = point;
    best += x;
    best += y;                                   // x = 1; y = 2
    best += x;
    try {
        fail(2);
    } catch (const exception &error) {
        best = -1;                               // best = -1; calls main
    }
    int k = 0;
    do {
        k++;
        if (k == 2) continue;
        switch (k) {
        case 1:
            best++;
            break;
        default:
            best--;
        }
    } while (k < 4);
    while (true) {
        string scoped(k, 'x');
        if (--k == 0) break;
        best += scoped.size();
    }
    best = descend(100000);                      // best = 100000
    cout << best << endl;
    exit(0);
}

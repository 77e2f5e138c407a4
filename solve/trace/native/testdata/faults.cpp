#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;
int table[4][4], zero, *null;
int recurse(int depth) { return recurse(depth + 1) + 1; } // recursion: fatal stack overflow
void allocate(size_t size) { char huge[size]; *huge = 1; } // frame: fatal stack overflow
int main() {
    string name;
    cin >> name;
    vector<int> values(3), none;
    array<int, 2> both{};
    queue<int> frontier;
    stack<int> path;
    priority_queue<int> heap;
    int index = -1, sum = 0;
    if (name == "null") *null = 1;                  // null: fatal invalid memory access (segmentation fault)
    if (name == "recursion") recurse(0);
    if (name == "frame") allocate(1ULL << 42);
    if (name == "division") sum = 7 / zero;         // division: fatal integer division by zero
    if (name == "abort") abort();                   // abort: fatal the program called abort()
    if (name == "assert") assert(index > 0);        // assert: fatal assertion failed: index > 0
    if (name == "throw") throw logic_error("why");  // throw: fatal uncaught exception std::logic_error: why
    if (name == "at") sum = values.at(index);       // at: fatal index -1 is out of range for length 3
    if (name == "front") sum = frontier.front();    // front: fatal front() of an empty queue
    if (name == "pop") path.pop();                  // pop: fatal pop() of an empty stack
    if (name == "top") sum = heap.top();            // top: fatal top() of an empty priority_queue
    if (name == "back") sum = none.back();          // back: fatal back() of an empty vector
    if (name == "none") none[0] = 1;                // none: fatal index 0 is out of range for length 0
    if (name == "row") sum = table[index][1];       // row: survives index -1 is out of range for length 4
    if (name == "column") table[0][index + 5] = 1;  // column: survives index 4 is out of range for length 4
    if (name == "vector") sum = values[3];          // vector: survives index 3 is out of range for length 3
    if (name == "string") sum = name[8];            // string: survives index 8 is out of range for length 6
    if (name == "array") sum = both[index + 3];     // array: survives index 2 is out of range for length 2
    if (name == "later") sum = values[4];
    if (name == "later") *null = 1;
    if (name == "loop") for (;;) sum++;
    if (name == "log") for (;;) for (int i = 0; i < 16; i++) table[0][0] += table[i / 4][i % 4] + table[i % 4][i / 4] + table[3][3] + table[2][2] + values[1];
    if (name == "sleep") sleep(3600);
    puts("done");
}

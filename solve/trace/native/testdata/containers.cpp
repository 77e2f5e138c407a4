#include <bits/stdc++.h>
using namespace std;
enum Color { RED, GREEN = 5 };
enum class Side : unsigned char { LEFT = 200 };
struct Base { int id; };
struct Node : Base {
    short x;
    double weight;
    unsigned low : 3;
    int high : 5;
    string name;
};
struct Tree { int key; vector<Tree> children; Tree *parent; };
const int INF = 0x3f3f3f3f;
constexpr double HALF = 0.5;
const int dx[] = {1, -1};
const char *moves = "UDLR";
const string greeting = "hi";
vector<int> initialized(3, 7);
int cube[2][2][2];
int main() {
    cube[1][0][1] = 4;                                   // cube = [[[0 0] [0 0]] [[0 4] [0 0]]]; INF = 1061109567; dx = [1 -1]
    char word[4] = "ab";                                 // word = [a b \x00 \x00]; moves = [U D L R]; HALF = 0.5; greeting = "hi"
    array<array<int, 2>, 2> square = {{{1, 2}, {3, 4}}}; // square = [[1 2] [3 4]]; initialized = [7 7 7]
    vector<vector<long long>> grid(2, vector<long long>(3, -1));
    grid[1].push_back(1LL << 40);                        // grid = [[-1 -1 -1] [-1 -1 -1 1099511627776]]
    vector<bool> flags(70);
    flags[2] = true;                                     // flags = [F F T F F F F F F F F F of 70]
    bitset<5> bits;
    bits[1] = 1, bits.set(4);                            // bits = [F T F F T]
    string text = "abc";
    text += string(20, 'z');                             // text = "abczzzzzzzzzof 23"
    string token;
    istringstream("0123456789abcdefghijklmnopqrstuvwxyz") >> token; // token = "0123456789abof 36"
    getline(cin, token);                                 // token = "first line"
    pair<int, string> named = {1, "one"};                // named = {first:1 second:"one"}
    tuple<int, char, double> triple{1, 'c', 2.5};        // triple = {1 c 2.5}
    Node node{{9}, -2, 1.5, 5, -3, "n"};                 // node = {id:9 x:-2 weight:1.5 low:5 high:-3 name:"n"}
    Tree tree{1, {{2, {}, nullptr}}, nullptr};           // tree = {key:1 children:[{key:2 children:[] parent:unset}] parent:unset}
    deque<int> both;
    for (int i = 0; i < 300; i++) both.push_back(i);
    both.erase(both.begin(), both.begin() + 125);        // both = queue[125 126 127 128 129 130 131 132 133 134 135 136 of 175]
    both.clear(), both.push_front(1), both.push_front(2); // both = queue[2 1]
    queue<pair<int, int>> frontier;
    frontier.push({1, 2}), frontier.emplace(3, 4);       // frontier = queue[{first:1 second:2} {first:3 second:4}]
    stack<int> path;
    path.push(1), path.push(2);                          // path = stack[1 2]
    priority_queue<int, vector<int>, greater<int>> heap;
    heap.push(5), heap.push(3);                          // heap = heap[3 5]
    list<int> chain = {1, 2, 3};
    chain.reverse();                                     // chain = [3 2 1]
    chain.erase(++chain.begin()), chain.push_front(8);   // chain = [8 3 1]
    chain.sort();                                        // chain = [1 3 8]
    set<int> ordered;
    for (int i = 0; i < 1000; i++) ordered.insert(i * 7 % 1000);
    for (int i = 0; i < 1000; i++) if (i * 13 % 1000 % 100 != 0) ordered.erase(i * 13 % 1000);
    ordered.insert(50);                                  // ordered = set[0 50 100 200 300 400 500 600 700 800 900]
    multiset<char> letters = {'b', 'a', 'b'};            // letters = set[a b b]
    set<int, function<bool(int, int)>> reversed(greater<int>{});
    reversed.insert({1, 2});                             // reversed = set[2 1]
    map<pair<int, int>, long long> distances;
    distances[{2, 1}] = 5, distances[{1, 1}]++;          // distances = map[{first:1 second:1}:1 {first:2 second:1}:5]
    map<char, string> names = {{'a', "x"}};              // names = map[a:"x"]
    unordered_set<int> seen = {4};                       // seen = set[4]
    unordered_map<string, vector<int>> lists;
    lists["k"].push_back(6);                             // lists = map["k":[6]]
    Color color = GREEN; Side side = Side::LEFT;         // color = 5; side = 200
    __int128 wide = (__int128)1 << 70, narrow = -5;      // wide = <1180591620717411303424>; narrow = -5
    unsigned long long hash = -1;                        // hash = <18446744073709551615>
    float single = 0.25f; long double extended = -1.5L;  // single = 0.25; extended = -1.5
    extended = extended < 0 ? extended * single : 1;     // extended = -0.375
    auto owned = make_unique<int[]>(2);
    owned[1] = 3;                                        // owned = [0 3]
    string_view view = "view";                           // view = "view"
    mt19937 generator(1);                                // generator = <mersenne_twister_engine>
    swap(grid[0], grid[1]);                              // grid = [[-1 -1 -1 1099511627776] [-1 -1 -1]]
    cout << ordered.size() << endl;
}

"""Each call of check() is compared with the replayed state."""
import bisect, copy, heapq, operator, random, sys, threading
from array import array
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from functools import partial, reduce
from queue import PriorityQueue, Queue
from oracle import check

data = sys.stdin.buffer.readline()
n, m = map(int, data.split())
rows = open(0).read().split()
aliased = [[0] * m] * n
aliased[0][1] = 7
grid = [[r * m + c for c in range(m)] for r in range(n)]
first, *middle, last = range(6)
grid[0][0], grid[1][1] = grid[1][1], grid[0][0]
clone = copy.deepcopy(grid)
clone[0] += [float("inf"), -2.5, 10**18, -(10**30), 2**30, -(2**30) - 1, True, None, "é", "网格"]
check()
squares = [(total := k * k) for k in range(4)]
queue = deque([(0, 0)])
push, heap_push = queue.append, heapq.heappush
push((1, 2))
list(map(push, [(3, 4), (5, 6)]))
heap = []
for number in (5, 3, 8, 1):
    heap_push(heap, (number, [number]))
partial(heapq.heappush, heap)((0, []))
bisect.insort(squares, 5)
random.Random(1).shuffle(middle)
operator.setitem(squares, 0, -1)
list.append(squares, 12)
list(map(list.reverse, grid))
reduce(operator.iadd, [[1], [2]], squares)
squares.__setitem__(1, 6)
check()
adjacent, counts, ordered = defaultdict(list), Counter("abca"), OrderedDict(a=1)
adjacent[1, 2].append(3)
max([7, 8], key=adjacent.__getitem__)
counts["z"] += 2
counts.update("zz")
ordered.popitem()
flags, numbers = bytearray(3), array("d", [1, 2])
flags[1] = True
memoryview(flags)[2] = 9
numbers[0] = 3
del first, squares[0]
exec("last = 99; squares.append(4)")
globals()["total"] = -1
try:
    last, squares[100] = 5, 6
except IndexError as error:
    pass
check()
Point = namedtuple("Point", "x y")
fifo, priorities = Queue(), PriorityQueue()
for number in (4, 2, 6):
    fifo.put(Point(number, 1))
    priorities.put(number)
fifo.get(), priorities.get()


@dataclass
class Node:
    value: int
    children: list = field(default_factory=list)

    def __lt__(self, other: "Node") -> bool:
        return self.value < other.value

    def __hash__(self) -> int:
        return self.value

    def add(self, value: int) -> None:
        self.children += [Node(value)]
        self.value += 1
        self.__hidden = value
        check()


class Cell:
    __slots__ = ("row", "column")


class Stack(list):
    def push(self, value: int) -> None:
        super().append(value)


root, cell, stack = Node(1), Cell(), Stack()
root.add(5)
cell.row = 3
setattr(cell, "column", 4)
root.__dict__["extra"] = 1
del cell.row
stack.push(1)
stack[0] = 2
root.stack = stack
root.stack += [3]
nodes, seen = [], {Node(1)}
for number in (3, 1, 2, 0):
    heapq.heappush(nodes, Node(number))
    seen.add(Node(number))
heapq.heappop(nodes)
cycle = [1]
cycle.append(cycle)
check()


def generate_neighbors(row: int, *offsets: int, scale: int = 1):
    for offset in offsets:
        yield row + offset * scale
        check()


def main() -> None:
    count, path = 0, []

    def visit(depth: int) -> None:
        nonlocal count
        global last
        count += 1
        last = depth
        path.append(depth)
        if depth < 3:
            visit(depth + 1)
        check()

    visit(0)
    for neighbor in generate_neighbors(1, -1, 1):
        path.sort(key=lambda value: -value)
    with open("scratch.txt", "w") as file:
        file.write("text")
    check()


unfinished = generate_neighbors(0, 1, 2)
next(unfinished)
if __name__ == "__main__":
    sys.setrecursionlimit(10**6)
    threading.stack_size(16 << 20)
    threading.Thread(target=main).start()

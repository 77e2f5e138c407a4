from collections import deque

row_count, column_count = map(int, input().split())
grid = [input() for _ in range(row_count)]
distance = [[-1] * column_count for _ in range(row_count)]
distance[0][0] = 0
queue = deque([(0, 0)])
while queue:
    row, column = queue.popleft()
    for row_step, column_step in (0, 1), (1, 0), (0, -1), (-1, 0):
        r, c = row + row_step, column + column_step
        if 0 <= r < row_count and 0 <= c < column_count and grid[r][c] == "." and distance[r][c] < 0:
            distance[r][c] = distance[row][column] + 1
            queue.append((r, c))
print(distance[-1][-1])

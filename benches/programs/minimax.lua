local board, lines, w = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, { 1, 1, 4, 1, 7, 1, 1, 3, 2, 3, 3, 3, 1, 4, 3, 2 }, 0
local function try(c, d)
  for s = 1, 9 do
    if board[s] == 0 then
      board[s] = c
      local won = false
      for i = 1, 15, 2 do
        local p, j = lines[i], lines[i + 1]
        if board[p] + board[p + j] + board[p + j * 2] == c * 3 then
          won = true
          break
        end
      end
      if won then w = (w + d) % 9973 else try(-c, d + 1) end
      board[s] = 0
    end
  end
end
for _ = 1, 2 do
  w = 0
  try(1, 0)
end
print(w)

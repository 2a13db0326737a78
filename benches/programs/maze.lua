local m, queue, steps, r, s = {}, {}, { 1, -1, 32, -32 }, 1, 0
for g = 1, 3000 do
  for p = 0, 767 do
    r = (r * 29 + g % 13) % 997
    m[p + 1] = (p < 32 or p > 735 or p % 32 == 0 or r < 250) and 1 or 0
  end
  queue[1], m[401] = 401, 1
  local head, tail, d = 0, 1, 0
  repeat
    local p = queue[head % 64 + 1]
    head, d = head + 1, m[p]
    for i = 1, 4 do
      local q = p + steps[i]
      if m[q] == 0 and tail - head < 64 then
        m[q], queue[tail % 64 + 1], tail = d % 200 + 1, q, tail + 1
      end
    end
  until head >= tail
  s = (s + d + tail) % 9973
end
print(s)

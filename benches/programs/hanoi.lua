local s = 0
local function move(n, from, to, spare)
  if n == 0 then return end
  move(n - 1, from, spare, to)
  s = (s * 2 + from + to * 3) % 9973
  move(n - 1, spare, to, from)
end
for _ = 1, 5 do move(20, 0, 1, 2) end
print(s)

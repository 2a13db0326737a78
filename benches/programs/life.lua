local m, r, s = {}, 1, 0
for p = 1, 768 do m[p] = 0 end
for _ = 1, 40 do
  for p = 1, 384 do
    r = (r * 29 + 11) % 997
    m[p] = r % 3 == 0 and 1 or 0
  end
  for _ = 1, 200 do
    for y = 1, 10 do
      for x = 1, 30 do
        local p = 1 + y * 32 + x
        local n = m[p - 33] + m[p - 32] + m[p - 31] + m[p - 1] + m[p + 1] + m[p + 31] + m[p + 32] + m[p + 33]
        if n == 3 or n == 2 and m[p] ~= 0 then
          m[p + 384] = 1
          s = (s + x) % 9973
        else
          m[p + 384] = 0
        end
      end
    end
    for p = 1, 384 do m[p] = m[p + 384] end
  end
end
print(s)

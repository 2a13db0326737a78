local a, r, s = {}, 1, 0
for g = 1, 6000 do
  for i = 1, 100 do
    r = (r * 29 + g % 7) % 997
    a[i] = r
  end
  for i = 2, 100 do
    local v, j = a[i], i
    while j > 1 and a[j - 1] > v do
      a[j] = a[j - 1]
      j = j - 1
    end
    a[j] = v
  end
  s = (s + a[50]) % 9973
end
print(s)

local c
for _ = 1, 40 do
  c = 0
  for n = 2, 30000 do
    local d = 2
    while d * d <= n and n % d ~= 0 do d = d + 1 end
    if d * d > n then c = c + 1 end
  end
end
print(c)

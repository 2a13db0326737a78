' sanmoku program, format 1
10 ?"ｶﾅ⚫█␁":'🍓
20000 END

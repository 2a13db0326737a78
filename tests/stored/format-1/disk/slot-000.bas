' sanmoku program, format 1
10 ?"HELLO"
20 A=6*7:?A  

10 'The smallest program: says hello
20 PRINT "HELLO!"

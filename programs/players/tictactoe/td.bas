' Learns what each position is worth, from 0 for a sure loss to 250 for a sure win, and plays the
' move that leads to the best. Teach it: sanmoku train basic:td --game tictactoe --against random
'
' A position that it has never seen counts as a win, so it tries every move until it knows better.
10 'Learning values GAME=TICTACTOE
20 LC 0,-1:H=-1
30 FOR I=64 TO 63+N
40 S=[I]:GSB @BOX:PRINT S,PEEK(A)
50 IF PEEK(A)>H H=PEEK(A):M=S:B=A
60 NEXT
70 'Note the K boxes of this game
80 IF VER(101) K=K+1:[10+K]=B
90 END
100 @LEARN:'V is how the game ended
110 V=190
120 IF M=1 V=250
130 IF M=-1 V=0
140 IF K=0 CLV:END
150 A=[10+K]:W=PEEK(A)
160 'Move the value a quarter of the way to what came next
170 W=W+(V-W)/4
180 POKE A,W:V=W:K=K-1:GOTO 140
' The board is read as a number in base 3, in the eight ways that it can be turned or mirrored, and
' the largest counts. There are only 757 boxes, so some positions share one.
200 @BOX:'A is the address for the board after S
210 P="012345678210543876678345012876543210036147258630741852258147036852741630"
220 [S]=1:X=0
230 FOR T=0 TO 7:C=0
240 FOR Q=0 TO 8:C=C*3+1+[PEEK(P+T*9+Q)-48]%2:NEXT
250 IF C>X X=C
260 NEXT:[S]=0:A=#900+X%757
270 IF PEEK(A)=0 POKE A,250
280 RTN

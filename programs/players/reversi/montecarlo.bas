' Knows nothing but the rules. After each legal move it plays games to the end at random, and it
' picks the move after which it won most often.
'
' A random game is played on a copy of the board in screen memory, at B. A row is nine bytes, so one
' wall serves both edges. 2 is empty; the sides are 3 (mine) and 1, and C is the side to move.
' The E empty squares are listed at L.
10 'Monte Carlo
20 P=100:'PLAYOUTS shared by the moves
' With the cursor off the screen, PRINT cannot spoil the board.
30 LC 0,-1:B=#90A:L=#A00:H=-32767
40 FOR K=64 TO 63+N:S=[K]:V=0
50 FOR G=1 TO (P+N-1)/N:GSB @GAME:NEXT
60 PRINT S,V
70 IF V>H H=V:M=S
80 NEXT:END
100 @GAME:'Adds 1 to V for a win, -1 for a loss
110 E=0:FOR Q=0 TO 63:POKE B+Q+Q/8,2+[Q]
120 IF [Q]=0 AND Q!=S POKE L+E,Q+Q/8:E=E+1
130 NEXT:C=3:T=S+S/8:GSB @FLIP
140 U=0:'Passes in a row
' The first R of the list are not yet tried. One of them is drawn, and changes places with the last.
150 C=4-C:R=E
160 IF R=0 GOTO 210
170 X=L+RND(R):R=R-1:T=PEEK(X)
180 POKE X,PEEK(L+R):POKE L+R,T
190 GSB @FLIP:IF F=0 GOTO 160
200 E=E-1:POKE L+R,PEEK(L+E):GOTO 140
210 U=U+1:IF U<2 GOTO 150
220 D=0:FOR Q=B TO B+70:D=D+(PEEK(Q)=3)-(PEEK(Q)=1):NEXT
230 V=V+(D>0)-(D<0):RTN
' J steps in each direction: out over their discs, then back.
300 @FLIP:'Plays T if it flips any. F=flips
310 F=0:A=B+T
320 FOR I=0 TO 8:J=I/3*9+I%3-10:Q=A
330 Q=Q+J:IF PEEK(Q)=4-C GOTO 330
340 IF PEEK(Q)=C Q=Q-J:IF Q!=A POKE Q,C:F=F+1:GOTO 340
350 NEXT:IF F POKE A,C
360 RTN

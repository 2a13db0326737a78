' Knows nothing but the rules. After each legal move it plays games to the end at random, and it
' picks the move after which it won most often.
'
' A random game is played on a copy of the board, [10] to [18]. The E empty squares are listed from
' [20] on, and C is the side to move: 1 is me and -1 is the other.
10 'Monte Carlo GAME=TICTACTOE
20 P=100:'PLAYOUTS shared by the moves
30 H=-32767
40 FOR K=64 TO 63+N:S=[K]:V=0
50 FOR G=1 TO (P+N-1)/N:GSB @GAME:NEXT
60 PRINT S,V
70 IF V>H H=V:M=S
80 NEXT:END
100 @GAME:'Adds 1 to V for a win, -1 for a loss
' A hole is 2, which could pass for two stones in a sum, so the copy has 0 there.
110 E=0:FOR Q=0 TO 8:[10+Q]=[Q]%2
120 IF [Q]=0 AND Q!=S [20+E]=Q:E=E+1
130 NEXT:C=1:T=S
140 'Play T. Does it make a line?
150 [10+T]=C:R=10+T/3*3:X=10+T%3:W=C*3
160 IF [R]+[R+1]+[R+2]=W OR [X]+[X+3]+[X+6]=W V=V+C:RTN
170 IF [10]+[14]+[18]=W OR [12]+[14]+[16]=W V=V+C:RTN
180 IF E=0 RTN
190 'Draw an empty square. The last fills its place
200 I=20+RND(E):T=[I]:E=E-1:[I]=[20+E]
210 C=-C:GOTO 150

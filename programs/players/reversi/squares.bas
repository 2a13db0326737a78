' The table that researchers measure their players against. A move gains the weight of its own
' square, and twice the weight of each disc that it flips, since the other side also loses that.
'
' Line 30 is a quarter of the board, row by row from a corner. A square finds its weight by how far
' it is from a wall, so the table also fits a board with holes.
10 'The standard table of squares
20 'POKE keeps -25 as 231
30 POKE #740,100,-25,10,5,-25,-25,1,1,10,1,5,2,5,1,2,1
40 H=-32767
50 FOR I=64 TO 63+N
60 S=[I]:Q=S:GSB @WEIGHT:V=W
70 FOR D=0 TO 8:GSB @LINE:NEXT
80 PRINT S,V
90 'The T best so far go to the front of the list
100 IF V>H H=V:T=0
110 IF V=H [64+T]=S:T=T+1
120 NEXT:M=[64+RND(T)]:END
200 @LINE:'Adds the flips in direction D
210 X=S%8:Y=S/8:G=0
220 X=X+D%3-1:Y=Y+D/3-1:Q=Y*8+X
230 IF (X|Y)&-8 RTN
240 IF [Q]<0 GSB @WEIGHT:G=G+2*W:GOTO 220
250 IF [Q]=1 V=V+G
260 RTN
300 @WEIGHT:'W for Q, A and B steps from the walls
310 A=0:B=0
320 IF A<Q%8 AND A<7-Q%8 IF [Q-A-1]<2 AND [Q+A+1]<2 A=A+1:GOTO 320
330 IF B<Q/8 AND B<7-Q/8 IF [Q-B*8-8]<2 AND [Q+B*8+8]<2 B=B+1:GOTO 330
340 W=PEEK(#740+B*4+A):IF W>127 W=W-256
350 RTN

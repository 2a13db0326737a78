' Donald Michie's matchboxes. Each move has some beads, and one bead is drawn to choose the move.
' Teach it: sanmoku train basic:menace --against random
'
' A box holds one more than its beads, so that 0 can mean a box that has never been opened.
10 'Matchboxes GAME=TICTACTOE
20 LC 0,-1:Z=0
30 FOR I=0 TO N-1
40 S=[64+I]:GSB @BOX:B=PEEK(A)-1:PRINT S,B
50 Z=Z+B:[20+I]=Z:[30+I]=A
60 NEXT
70 'Draw one of the Z beads
80 IF Z=0 I=RND(N):GOTO 110
90 R=RND(Z):I=0
100 IF R>=[20+I] I=I+1:GOTO 100
110 M=[64+I]:IF VER(101) K=K+1:[10+K]=[30+I]
120 END
200 @LEARN:'For the K moves of this game
210 IF K=0 CLV:END
220 A=[10+K]:B=PEEK(A)-1
230 IF M=1 B=B+3
240 IF M=0 B=B+1
250 IF M=-1 B=B-1
260 IF B>=0 AND B<255 POKE A,B+1
270 K=K-1:GOTO 210
' The board is read as a number in base 3, in the eight ways that it can be turned or mirrored, and
' the largest counts. There are only 757 boxes, so some moves share one. A new box gets 4 beads at
' a player's first move, then 3, 2 and 1.
300 @BOX:'A is the address for the board after S
310 P="012345678210543876678345012876543210036147258630741852258147036852741630"
320 [S]=1:X=0
330 FOR T=0 TO 7:C=0
340 FOR Q=0 TO 8:C=C*3+1+[PEEK(P+T*9+Q)-48]%2:NEXT
350 IF C>X X=C
360 NEXT:[S]=0:A=#900+X%757
370 IF PEEK(A)=0 POKE A,1+N/2
380 RTN

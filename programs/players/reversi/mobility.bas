' The search of alphabeta.bas, with a better idea of who is ahead. Discs change hands until the
' end, so it does not count them. It counts the moves that each side has: a side with few moves must
' soon play a bad one, and give away a corner.
'
' L is what the side to move has gained in corners since the search began.
10 'Mobility
' At a depth of 3 it is stronger, but may need more than the usual budget.
20 D=2:'DEPTH
30 K=10:'CORNER bonus
40 LC 0,-1:B=#90A
50 FOR S=0 TO 63:POKE B+S+S/8,2+[S]:NEXT
60 C=3:L=0:P=0:U=0:Z=30000:A=-Z:GSB @BEST:END
' V is the value for C. At the search's end that is its moves less the other's, unless neither has any.
100 @BEST
110 IF D=0 GSB 400:V=H:GSB 400:IF V+H V=L+V-H:RTN
120 IF D=0 GOTO 250
130 S=0:H=0
140 IF PEEK(B+S)!=2 GOTO 210
150 GSB 300:IF F=0 GOTO 210
160 LET [P],S,A,Z,L:P=P+4
170 L=-L-K*(PEEK(#780+S-S/9)=2)
180 V=A:A=-Z:Z=-V:C=4-C:B=B+81:D=D-1:U=0:GSB @BEST
190 C=4-C:B=B-81:D=D+1:P=P-4:S=[P]:A=[P+1]:Z=[P+2]:L=[P+3]:H=1
200 IF -V>A A=-V:IF P=0 M=S-S/9:?M,A
210 S=S+1:IF S<71 AND A<Z GOTO 140
220 IF H V=A:RTN
' With no move it passes, and after two passes the game is over.
240 IF !U U=1:V=A:A=-Z:Z=-V:L=-L:C=4-C:GSB @BEST:V=-V:C=4-C:RTN
250 V=0:FOR Q=B TO B+70:V=V+100*((PEEK(Q)=C)-(PEEK(Q)=4-C)):NEXT:RTN
' Plays S on a copy of the board. F says whether it flips any.
300 F=0:COPY B+81,B,71:T=B+81+S
310 FOR I=0 TO 8:GSB 500
320 IF PEEK(Q)=C Q=Q-J:IF Q!=T POKE Q,C:F=1:GOTO 320
330 NEXT:POKE T,C:RTN
' Counts the moves of C in H, and hands the turn to the other side.
400 H=0:FOR T=B TO B+70:I=0
410 IF PEEK(T)!=2 OR I>8 NEXT:C=4-C:RTN
420 GSB 500:IF PEEK(Q)=C AND Q!=T+J H=H+1:I=8
430 I=I+1:GOTO 410
' Walks Q from T in direction I, over the other side's discs.
500 J=I/3*9+I%3-10:Q=T
510 Q=Q+J:IF PEEK(Q)=4-C GOTO 510
520 RTN

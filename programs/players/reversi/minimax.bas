' Looks D moves ahead, and expects the best reply to every move.
' Lines with no number, like these, take no memory.
'
' The search keeps one board for each move ahead in screen memory, at B, B+81 and so on.
' A row is nine bytes, so one wall serves both edges. 2 is empty; the sides are 3 and 1.
' C is the side to move, and L the discs that it has gained since the search began.
' BASIC has no local variables, so S, A and L wait on a stack in the array, at P.
10 'Minimax
20 D=3:'DEPTH
30 K=20:'CORNER bonus
' With the cursor off the screen, PRINT cannot spoil the boards.
40 LC 0,-1:B=#90A:E=0
50 FOR S=0 TO 63:POKE B+S+S/8,2+[S]:E=E+![S]:NEXT
' If the end is in reach, go one further so that it is scored as an end.
60 IF D>=E D=E+1
70 C=3:L=0:P=0:U=0:GSB @BEST:END
100 @BEST:'V=value for C
110 IF D=0 V=L:RTN
120 S=0:A=-30000
130 IF PEEK(B+S)!=2 GOTO 210
140 GSB @FLIP:IF F=0 GOTO 210
150 LET [P],S,A,L:P=P+3
160 L=-L-F*2-1-K*(PEEK(#780+S-S/9)=2)
170 C=4-C:B=B+81:D=D-1:U=0:GSB @BEST
180 C=4-C:B=B-81:D=D+1:P=P-3:S=[P]:A=[P+1]:L=[P+2]
' What is good for the other side is bad for this one.
190 V=-V:IF P=0 ?S-S/9,V
200 IF V>A A=V:IF P=0 M=S-S/9
210 S=S+1:IF S<71 GOTO 130
220 IF A>-30000 V=A:RTN
230 'No move: pass
240 IF !U U=1:L=-L:C=4-C:GSB @BEST:V=-V:C=4-C:RTN
250 'Two passes: count
260 V=0:FOR Q=B TO B+70:V=V+100*((PEEK(Q)=C)-(PEEK(Q)=4-C)):NEXT:RTN
' Plays S on a copy of the board. J steps in each direction: out over their discs, then back.
300 @FLIP:'F=flips
310 F=0:COPY B+81,B,71:T=B+81+S
320 FOR I=0 TO 8:J=I/3*9+I%3-10:Q=T
330 Q=Q+J:IF PEEK(Q)=4-C GOTO 330
340 IF PEEK(Q)=C Q=Q-J:IF Q!=T POKE Q,C:F=F+1:GOTO 340
350 NEXT:POKE T,C:RTN

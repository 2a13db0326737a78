' Makes the same moves as minimax.bas, which explains the boards and the stack, with less work.
'
' A is the value that the side to move is already sure of, and Z the most that the other side
' will let it have. Once A reaches Z the remaining moves cannot matter, and line 210 skips them.
10 'Alpha-beta
20 D=3:'DEPTH
30 K=20:'CORNER bonus
40 LC 0,-1:B=#90A:E=0
50 FOR S=0 TO 63:POKE B+S+S/8,2+[S]:E=E+![S]:NEXT
60 IF D>=E D=E+1
70 C=3:L=0:P=0:U=0:Z=30000:A=-Z:GSB @BEST:END
100 @BEST:'V=value for C
110 IF D=0 V=L:RTN
' H notes that there was a move.
120 S=0:H=0
130 IF PEEK(B+S)!=2 GOTO 210
140 GSB @FLIP:IF F=0 GOTO 210
150 LET [P],S,A,Z,L:P=P+4
160 L=-L-F*2-1-K*(PEEK(#780+S-S/9)=2)
170 V=A:A=-Z:Z=-V:C=4-C:B=B+81:D=D-1:U=0:GSB @BEST
180 C=4-C:B=B-81:D=D+1:P=P-4:S=[P]:A=[P+1]:Z=[P+2]:L=[P+3]:H=1
' Only a move that beats A gets an exact value, so only those are reported.
200 IF -V>A A=-V:IF P=0 M=S-S/9:?M,A
210 S=S+1:IF S<71 AND A<Z GOTO 130
220 IF H V=A:RTN
230 'Pass
240 IF !U U=1:V=A:A=-Z:Z=-V:L=-L:C=4-C:GSB @BEST:V=-V:C=4-C:RTN
250 'Game over
260 V=0:FOR Q=B TO B+70:V=V+100*((PEEK(Q)=C)-(PEEK(Q)=4-C)):NEXT:RTN
300 @FLIP:'F=flips
310 F=0:COPY B+81,B,71:T=B+81+S
320 FOR I=0 TO 8:J=I/3*9+I%3-10:Q=T
330 Q=Q+J:IF PEEK(Q)=4-C GOTO 330
340 IF PEEK(Q)=C Q=Q-J:IF Q!=T POKE Q,C:F=F+1:GOTO 340
350 NEXT:POKE T,C:RTN

' Arrows move and space places a disc. Lines with no number, like these, take no memory.
'
' [0]-[63] is the board: 1 for the computer, -1 for you, 0 for empty.
' C is the side to move and O the side that plays black. P is 1 after a pass.
10 'Reversi to edit SPEED=MAX
20 VIDEO 3:CLV:INPUT "1ST OR 2ND?",K:CLS
30 O=(K=2)*2-1:C=O:M=19:LET [27],-O,O:LET [35],O,-O

100 @TURN:N=0:A=0:B=0:'Draw, list moves
110 FOR S=0 TO 63:V=[S]:A=A+(V<0):B=B+(V>0)
120 W=0:GSB @FLIP:IF F [64+N]=S:N=N+1
130 POKE #700+S,F:POKE #780+S,!(S%8%7)+!(S/8%7)
140 LC S%8+4,S/8:IF V ?CHR$(233-(V=O)) ELSE ?"."
150 NEXT:?:?CHR$(232+(O>0));"YOU",A,"CPU",B;" "
' With no move a side must pass, and two passes end the game.
160 IF !N AND P END
170 P=!N:IF P ?"PASS":WAIT 60:CLS:GOTO 200
180 IF C<0 GSB @YOU ELSE WAIT 30:GSB @CPU:C=1
190 S=M:W=1:GSB @FLIP
200 C=-C:GOTO @TURN

' Keys 28-31 are the arrows, and 32 is space.
300 @YOU:LC M%8+4,M/8,1:WAIT 1:K=INKEY()
310 M=(M+(K=29)-(K=28)+(K=31)*8-(K=30)*8)&63
320 IF K=32 AND PEEK(#700+M) RTN ELSE GOTO @YOU

' Looks from square S in each direction D for a row of R discs with one of C's behind it.
400 @FLIP:'Count F, turn if W
410 F=0:IF [S] RTN
420 FOR D=0 TO 8:X=S%8:Y=S/8:R=0
430 X=X+D%3-1:Y=Y+D/3-1:IF (X|Y)&-8 GOTO 460
440 Q=[Y*8+X]:IF Q=-C R=R+1:GOTO 430
450 IF Q=C F=F+R:IF W FOR J=0 TO R:[S+J*(D/3*8+D%3-9)]=C:NEXT
460 NEXT:RTN

' The opponent is yours to replace. It gets what any player gets: the board, N legal squares from
' [64] on, their flips at #700+S and their walls at #780+S. It answers in M, and may change any
' variable but O and P. Try M=[64+RND(N)]. For more than a few lines, run with --memory 2K.
900 @CPU:'Your AI: set M
910 M=[64]
990 RTN

' Slot 1 of reversi. The screen is the board. U is the person's disc and C the disc to move.
' A and B are the counts, and P is 1 after a pass.

' The player has answered in M.
1 GSB 40:S=M:W=1:F=0:IF M>>6=0 GSB 20
2 IF !F S="BAD MOVE":GOTO 15
3 P=0:C=C^{OTHER}

' Fills in all that a player is given, and marks the person's legal squares.
4 S="":GSB 30:W=0:N=0:A=0:B=0:FOR S=0 TO 63:GSB 20:POKE #700+S,F:POKE #780+S,!(S%8%7)+!(S/8%7):IF F N=N+1:IF C=U:POKE T,43 ELSE [63+N]=S
5 NEXT:GSB 40:IF !N C=C^{OTHER}:P=P+1:IF P<2 GOTO 4 ELSE S="CPU WINS A DRAW YOU WIN!"+(A>B)*8+(A>=B)*8:GOTO 15
6 IF P S="YOU PASS":IF C=U S="CPU PASSES"
7 IF P GSB 30:BEEP 30:WAIT 90
8 IF C-U S="THINKING":GSB 30:WAIT 20:LRUN 0,30
9 S="YOUR TURN":GSB 30
10 LC M%8+4,M/8+2,1:WAIT 1:K=INKEY():M=(M+(K=29)-(K=28)+(K=31)*8-(K=30)*8)&63:IF K-32 CONT
11 LC 0,0:S=M:W=1:GSB 20:IF F GOTO 3 ELSE GOTO 10
15 LC 4,1:?STR$(S,8);:S="SPACE: AGAIN":GSB 30:LRUN 0,120

' F is the flips of square S, which is at T. If W is 1 they are made.
20 F=0:T={A1}+S+S/8*{GAP}:V=ASC(T):[S]=(V=U^{OTHER})-(V=U):IF [S] A=A+(V=U):B=B+(V!=U):RTN
21 POKE T,144:FOR D=0 TO 8:IF ASC(T+D/3*{WIDTH}+D%3-{DIAGONAL})=C^{OTHER}:GSB 23
22 NEXT:RTN
23 E=D/3*{WIDTH}+D%3-{DIAGONAL}:Q=T
24 Q=Q+E:IF ASC(Q)=C^{OTHER} CONT
25 IF ASC(Q)=C:F=F+(Q-T)/E-1:IF W FOR J=T TO Q-E STEP E:POKE J,C:BEEP:WAIT 6:NEXT
26 RTN

' Shows the string at S, and the counts.
30 COPY {LAST_ROW},#2000,16:LC 8-LEN(S)/2,11:?STR$(S);:RTN
40 LC 0,0:?CHR$(U);"YOU";DEC$(A,3),CHR$(U^{OTHER});"CPU";DEC$(B,3);:RTN

' In slot 0: a new game, and drawing the board from the array before going on at line W.
100 V=1-U*2:LET [27],V,-V:LET [35],-V,V:C={BLACK}:U=U*{OTHER}^C:M=19:P=0:W=4:GOTO 111
110 U=C^{OTHER}:W=1
111 LC 3,1:?"┏━━━━━━━━┓";:LC 3,10:?"┗━━━━━━━━┛";:FOR S=2 TO 9:LC 3,S:?"┃";:LC 12,S:?"┃";:NEXT
112 FOR S=0 TO 63:POKE {A1}+S+S/8*{GAP},144+!![S]*(([S]>0)*{OTHER}^U-144):NEXT:LRUN 1,W

' The game is over.
120 BEEP 8,30
121 WAIT 1:IF INKEY()-32 CONT ELSE RUN

' Slot 1 of tic-tac-toe. [0] to [8] are the board: 1 for the computer and -1 for the person.
' A is the side that plays X, and C the side to move. W is 1 once the player has answered in M.
1 FOR I=0 TO 10:LC 3,I:?"┃";:LC 7,I:?"┃";:NEXT:FOR I=3 TO 7 STEP 4:LC 0,I:?"━━━╋━━━╋━━━";:NEXT
2 LC 12,0:?"YOU";:LC 13,1:?CHR$(79+9*(A<0));:LC 12,4:?"CPU";:LC 13,5:?CHR$(79+9*(A>0));
3 FOR S=0 TO 8:IF [S] GSB 20
4 NEXT:IF !W GOTO 8
5 IF M<0 OR M>8 GOTO 16 ELSE IF [M] GOTO 16
6 S=M:[S]=C:GSB 20:BEEP 12+C*4:WAIT 20:V=C*3:R=S/3*3:X=S%3
7 C=-C:IF [R]+[R+1]+[R+2]=V OR [X]+[X+3]+[X+6]=V OR [0]+[4]+[8]=V OR [2]+[4]+[6]=V S="YOU WIN!CPU WINS"+(V>0)*8:GOTO 17

' Fills in all that a player is given.
8 N=0:POKE #780,2,1,2,1,0,1,2,1,2:FOR S=0 TO 8:POKE #700+S,![S]:IF ![S] N=N+1:IF C>0 [63+N]=S
9 NEXT:IF !N S=" A DRAW ":GOTO 17
10 LC 1,11:IF C>0 ?"THINKING ";:WAIT 20:LRUN 0,30 ELSE ?"YOUR TURN";
11 LC M%3*4+1,M/3*4+1,1:WAIT 1:K=INKEY():M=M+(K=29&&M%3<2)-(K=28&&M%3)+(K=31&&M<6)*3-(K=30&&M>2)*3:IF K-32 CONT
12 IF [M] GOTO 11 ELSE GOTO 6

16 S="BAD MOVE"
17 LC 0,11:?STR$(S,8);"  SPACE";:BEEP 8,30:CLK
18 WAIT 1:IF INKEY()-32 CONT ELSE LRUN 0

' Draws the mark on square S.
20 FOR I=0 TO 2:LC S%3*4,S/3*4+I:?STR$("▞▀▚▌ ▐▚▄▞▚ ▞ █ ▞ ▚"+([S]=A)*9+I*3,3);:NEXT:RTN

' In slot 0: a new game, and the way back from the player.
100 A=U*2-1:C=A:M=4:W=0:LRUN 1
110 W=1:LRUN 1

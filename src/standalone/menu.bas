' Slot 0: the title, a player's first memory, and the way to the player and back.
' Spaces outside strings are dropped, and each word in braces is filled in.
' Lines from 100 on come from the game's own file.
1 '{TITLE}

' U is 0 if the person starts. RND(1) is 0, but stirs the numbers while the title waits.
2 VIDEO 3:CLS:LC {TITLE_X},1:?"{TITLE}":LC {NAME_X},3:?"VS {NAME}":LC 4,6:?"YOU START":LC 4,7:?"CPU STARTS":LC 1,10:?"ARROWS + SPACE":U=0
3 LC 2,6+U:?">":LC 2,7-U:?" ":WAIT 1:K=INKEY():IF K-32 U=(K=31)+U*!K+RND(1):CONT

' Each game starts from the player's memory as loading left it. Nothing is at #2000, so that reads 0.
4 CLS:CLP:COPY #800,#2000,204:COPY #1082,#2000,254:{PREPARE}
' Lines 5 to 19 are for short runs of that memory.
20 {START}

' The game's A, B and C and its board wait behind the program area, where the player's variables
' were. The player finds M=-1 and N.
30 COPY #1142,#8CC,6:POKE #1164,-1,-1,N,0:{GIVE_SCREEN}:COPY #10C2,#800,128:COPY #8CC,#114C,52
31 {RUN_PLAYER}
40 COPY #114C,#8CC,52:COPY #8CC,#1142,6:COPY #800,#10C2,{BOARD_BYTES}:{TAKE_SCREEN}:GOTO 110

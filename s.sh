T="java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.home=/work/main -jar "
C="--aeron-dir /tmp/w/ops-s/a --admin 127.0.0.1:0"
w(){ for i in $(seq 200); do grep -q "$2" $1 && return; sleep .1; done; echo "TIMEOUT $*"; }
$T engine $C --game g.jar >e1 2>&1 & a=$!
$T gateway $C --warm-up 0 --no-web --listen 127.0.0.1:0 --drain-time 0s >g 2>&1 & g=$!
w g Ctrl-C
$T engine $C --game g.jar --handover >e2 2>&1 & b=$!
w e2 Ctrl-C
$T engine $C --game g.jar --standby >e3 2>&1 & c=$!
w e2 "in sync"; kill -9 $b; w e3 Took
$T engine $C --game g.jar --standby >e4 2>&1 & d=$!
w e3 "in sync"; kill -STOP $c; w e4 Took; sleep 12; kill -CONT $c; sleep 6
kill $a $c $d $g; wait; tail -n 50 e1 e2 e3 e4 g

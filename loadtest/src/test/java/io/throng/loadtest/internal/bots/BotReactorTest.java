package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.throng.gateway.internal.udp.IoPath;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Both paths' sockets on loopback, with a simulated clock. */
@ParameterizedClass(name = "portable: {0}")
@ValueSource(booleans = {false, true})
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("AddressSelection") // These are literal addresses, and each family is chosen on purpose.
class BotReactorTest {
    private static final long TICK_NS = 33_333_333;

    @Parameter
    boolean isPortable;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private BotReactor reactor;
    private long nowNs;

    private static final class Diary implements BotReactor.Handler {
        final BotReactor.Port port;
        final List<Integer> received = new ArrayList<>();
        final List<Long> ticks = new ArrayList<>();
        final List<Long> sends = new ArrayList<>();
        boolean wantsTicks = true;

        Diary(BotReactor.Port port) {
            this.port = port;
        }

        @Override
        public void onDatagram(byte[] datagram, int length, long nowNs) {
            received.add(length);
        }

        @Override
        public boolean onTick(long dueNs, long nowNs) {
            ticks.add(dueNs);
            return wantsTicks;
        }

        @Override
        public void afterTicks(long nowNs) {
            sends.add(nowNs);
        }
    }

    @BeforeEach
    void start() {
        IoPath path = IoPath.choose(isPortable);
        assumeTrue(isPortable || path.isBatched(), path.description());
        reactor = new BotReactor(path, TICK_NS, () -> nowNs, new SplittableRandom(1));
        opened.add(reactor);
    }

    @AfterEach
    void closeAll() {
        CloseHelper.closeAll(opened);
    }

    @Test
    void everyTickRunsOnTheFirstPollAfterItIsDueAndALateBotSendsOnce() throws IOException {
        DatagramSocket server = server("127.0.0.1");
        var random = new SplittableRandom(2);
        long[] phases = random.longs(300, 0, TICK_NS).toArray();
        List<Diary> bots = IntStream.range(0, phases.length)
                .mapToObj(i -> open(phases[i], server))
                .toList();

        for (int poll = 0; poll < 200; poll++) {
            long beforeNs = nowNs;
            nowNs += 1 + random.nextLong(poll % 10 == 0 ? 4 * TICK_NS : TICK_NS / 20);
            reactor.poll();
            for (int i = 0; i < phases.length; i++) {
                List<Long> due = new ArrayList<>();
                for (long dueNs = phases[i]; dueNs <= nowNs; dueNs += TICK_NS) {
                    if (dueNs > beforeNs) {
                        due.add(dueNs);
                    }
                }
                assertThat(bots.get(i).ticks).isEqualTo(due);
                assertThat(bots.get(i).sends).hasSize(Math.min(1, due.size()));
                bots.get(i).ticks.clear();
                bots.get(i).sends.clear();
            }
        }
    }

    @Test
    void aBotThatDeclinesATickGetsNoMore() throws IOException {
        Diary bot = open(5, server("127.0.0.1"));
        bot.wantsTicks = false;

        for (nowNs = 3 * TICK_NS; nowNs < 9 * TICK_NS; nowNs += TICK_NS) {
            reactor.poll();
        }

        assertThat(bot.ticks).containsExactly(5L);
        assertThat(bot.sends).isEmpty();
    }

    @Test
    void aSocketIsReadUntilItIsEmpty() throws IOException {
        DatagramSocket server = server("127.0.0.1");
        Diary bot = open(TICK_NS, server);
        DatagramPacket hello = greet(bot, 0, server);

        for (int length = 1; length <= 100; length++) {
            server.send(new DatagramPacket(new byte[length], length, hello.getSocketAddress()));
        }
        pollUntil(bot, 100);

        assertThat(bot.received).isEqualTo(IntStream.rangeClosed(1, 100).boxed().toList());
    }

    @Test
    void aBotReachesServersOfBothFamiliesFromOnePort() throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null);
        DatagramSocket first = server("127.0.0.1");
        DatagramSocket second = server("::1");
        Diary bot = open(TICK_NS, first, second);

        DatagramPacket toFirst = greet(bot, 0, first);
        DatagramPacket toSecond = greet(bot, 1, second);
        first.send(toFirst);
        second.send(toSecond);
        pollUntil(bot, 2);

        assertThat(toFirst.getPort()).isEqualTo(toSecond.getPort());
        assertThat(bot.received).containsExactly(3, 3);
    }

    @Test
    void aBotThatHasClosedCannotSendThroughItsSuccessorsSocket() throws IOException {
        DatagramSocket server = server("127.0.0.1");
        Diary leaver = open(TICK_NS, server);
        leaver.port.close();
        nowNs++;
        reactor.poll();
        Diary successor = open(TICK_NS, server);

        leaver.port.send(0, new byte[9], 9);

        assertThat(greet(successor, 0, server).getLength()).isEqualTo(3);
    }

    private DatagramSocket server(String host) throws IOException {
        var socket = new DatagramSocket(new InetSocketAddress(host, 0));
        socket.setSoTimeout(10_000);
        opened.add(socket);
        return socket;
    }

    private Diary open(long firstTickNs, DatagramSocket... servers) {
        List<InetSocketAddress> addresses = Stream.of(servers)
                .map(server -> (InetSocketAddress) server.getLocalSocketAddress())
                .toList();
        return reactor.open(addresses, BotLink.perfect(), firstTickNs, Diary::new);
    }

    private void pollUntil(Diary bot, int datagrams) {
        while (bot.received.size() < datagrams) {
            reactor.poll();
        }
    }

    private DatagramPacket greet(Diary bot, int index, DatagramSocket server) throws IOException {
        bot.port.send(index, new byte[3], 3);
        reactor.poll();
        var packet = new DatagramPacket(new byte[100], 100);
        server.receive(packet);
        return packet;
    }
}

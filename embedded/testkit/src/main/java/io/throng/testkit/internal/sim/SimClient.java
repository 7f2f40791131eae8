package io.throng.testkit.internal.sim;

import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.runtime.Transport;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.testkit.internal.network.Bottleneck;
import io.throng.testkit.internal.network.Conditions;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A Java client in a {@link Simulation}, with its own path to a gateway. */
public final class SimClient {

    private final ClientRuntime client;
    private Conditions conditions;
    private Consumer<byte[]> tap = datagram -> {};
    private Interference interference = (datagram, isToClient) -> true;
    private Bottleneck bottleneck = new Bottleneck(0);
    private int toDrop;
    private boolean isPaused;
    private boolean isBusy;
    private long nextKeepAliveNs;
    private long bytesReceived;
    private long datagramsReceived;

    SimClient(
            Simulation simulation,
            List<SimGateway> gateways,
            ConnectToken token,
            GameMode game,
            Conditions conditions,
            RandomGenerator random) {
        this.conditions = conditions;
        client = new ClientRuntime(
                token, game, new Socket(simulation, gateways), simulation::nowNs, random, simulation.workers());
    }

    public ClientRuntime client() {
        return client;
    }

    public InetSocketAddress address() {
        return socket().address;
    }

    /** The world that the client is in, which changes when it travels. */
    public Simulation simulation() {
        return socket().simulation;
    }

    public <T extends MorpheusActor> T own(Class<T> type) {
        return client.own(type).orElseThrow(() -> new AssertionError("this client has no " + type.getSimpleName()));
    }

    /** This client's copy of an actor from the server or from another client. */
    @SuppressWarnings("unchecked")
    public <T extends MorpheusActor> T replicaOf(T actor) {
        return (T) client.world()
                .find(actor.id())
                .orElseThrow(() -> new AssertionError("this client does not hold " + actor));
    }

    /** Applies to both directions. */
    public void setConditions(Conditions next) {
        conditions = next;
    }

    /** Limits the bandwidth toward this client. 0 removes the limit. */
    public void setLinkKbps(int kbps) {
        bottleneck = new Bottleneck(kbps);
    }

    /** Sends from a new address from now on, and hears nothing more at the old one. */
    public void changeAddress() {
        socket().rebind();
    }

    /** Loses the next datagrams toward this client. */
    public void dropNext(int datagrams) {
        toDrop = datagrams;
    }

    /** A busy client is not polled, but its process runs and keeps the connection alive. */
    public void setBusy(boolean busy) {
        isBusy = busy;
    }

    /** A paused client does nothing at all. */
    public void setPaused(boolean paused) {
        isPaused = paused;
    }

    /** Shows each datagram that this client sends to {@code observer}. */
    public void tap(Consumer<byte[]> observer) {
        tap = observer;
    }

    /** Shows {@code next} each datagram in both directions, before loss and delay are applied. */
    public void interfere(Interference next) {
        interference = next;
    }

    /** The bytes that gateways have sent this client, including IP and UDP headers and lost datagrams. */
    public long bytesReceived() {
        return bytesReceived;
    }

    public long datagramsReceived() {
        return datagramsReceived;
    }

    private Socket socket() {
        return (Socket) client.transport();
    }

    private void fromGateway(byte[] datagram, int length, Socket socket) {
        Simulation simulation = socket.simulation;
        bytesReceived += length + Datagrams.IP_UDP_BYTES;
        datagramsReceived++;
        if (toDrop > 0) {
            toDrop--;
            return;
        }
        byte[] copy = Arrays.copyOf(datagram, length);
        if (!interference.passes(copy, true)) {
            return;
        }
        long queuedNs = bottleneck.admit(length, simulation.nowNs());
        if (queuedNs >= 0) {
            simulation.network.send(
                    copy,
                    length,
                    conditions,
                    (arrived, offset, bytes) -> socket.received.add(Arrays.copyOf(arrived, bytes)),
                    simulation.nowNs() + queuedNs);
        }
    }

    void run() {
        if (!isPaused && !isBusy) {
            client.poll();
        } else if (!isPaused && simulation().nowNs() >= nextKeepAliveNs) {
            nextKeepAliveNs = simulation().nowNs() + 1_000_000_000L;
            client.keepAlive();
        }
    }

    /** The client's path to one world's gateways. It has two while it travels. */
    final class Socket implements Transport {
        private final Simulation simulation;
        private final List<SimGateway> gateways;
        private final ArrayDeque<byte[]> received = new ArrayDeque<>();
        private InetSocketAddress address;

        Socket(Simulation simulation, List<SimGateway> gateways) {
            this.simulation = simulation;
            this.gateways = gateways;
            address = simulation.bind(this);
        }

        void onDatagram(byte[] datagram, int length) {
            fromGateway(datagram, length, this);
        }

        void rebind() {
            simulation.unbind(address);
            address = simulation.bind(this);
        }

        @Override
        public Supplier<Transport> locate(ConnectToken token) {
            Simulation next = simulation.worldAt(token.gateways().get(0));
            return () -> new Socket(
                    next,
                    IntStream.range(0, token.gateways().size())
                            .mapToObj(next::gateway)
                            .toList());
        }

        @Override
        public void send(int gateway, byte[] datagram, int length) {
            tap.accept(Arrays.copyOf(datagram, length));
            byte[] copy = Arrays.copyOf(datagram, length);
            if (!interference.passes(copy, false)) {
                return;
            }
            InetSocketAddress from = address;
            simulation.network.send(
                    copy,
                    length,
                    conditions,
                    (arrived, offset, bytes) -> gateways.get(gateway).receive(Arrays.copyOf(arrived, bytes), from),
                    simulation.nowNs());
        }

        @Override
        public int receive(byte[] buffer) {
            return Transport.copyOut(received.poll(), buffer);
        }

        @Override
        public void close() {
            received.clear();
        }
    }
}

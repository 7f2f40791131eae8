package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.client.Bot;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.runtime.UdpTransport;
import io.throng.loadtest.internal.scenario.OwnGame;
import io.throng.model.GameMode;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.seal.Identity;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes one bot of any kind, with its token, its link and its socket. A bot's {@code index} counts from 0 on this machine. */
final class BotFactory {
    private static final int TOKEN_SECONDS = 300;

    enum Kind {
        LIGHT,
        FULL,
        NATIVE
    }

    private final Swarm.Plan plan;
    private final BotReactor reactor;
    private final @Nullable NativeBots natives;
    private final Script script;
    private final Meter meter;
    private final SplittableRandom random;
    private final ClientLink.Buffers buffers = new ClientLink.Buffers();
    private final SecureRandom secrets = new SecureRandom();
    private final AesGcm cipher;
    private final List<InetSocketAddress> addresses;

    BotFactory(
            Swarm.Plan plan,
            BotReactor reactor,
            @Nullable NativeBots natives,
            Script script,
            Meter meter,
            SplittableRandom random) {
        this.plan = plan;
        this.reactor = reactor;
        this.natives = natives;
        this.script = script;
        this.meter = meter;
        this.random = random;
        cipher = plan.io().newCipher();
        addresses = UdpTransport.resolve(plan.gateways());
    }

    String playerId(int index) {
        return "bot-" + (plan.firstBot() + index);
    }

    /** Starts a bot that was due to connect at {@code dueNs}. */
    RunningBot newBot(int index, Kind kind, long dueNs) {
        OwnGame game = plan.game();
        return game == null ? joinArena(index, kind, dueNs) : joinGame(game, index, kind == Kind.FULL, dueNs);
    }

    Rogue newRogue(int index) {
        ConnectToken token = mint(index, Integer.toString(index));
        return open(
                index,
                port -> new Rogue(
                        plan.rogues(),
                        port,
                        new LightClient(new Dialer(token, secrets, cipher), port, buffers, meter, pong -> {}),
                        plan.crowd().motion(plan.firstBot() + index),
                        plan.settings().tickHz()));
    }

    private ConnectToken mint(int index, String data) {
        return mint(index, data, plan.gateways());
    }

    private ConnectToken mint(int index, String data, List<String> gateways) {
        return plan.key()
                .mint(
                        new Identity(playerId(index), data, plan.world()),
                        gateways,
                        System.currentTimeMillis() / 1000 + TOKEN_SECONDS,
                        secrets);
    }

    private <C extends BotReactor.Handler> C open(int index, Function<BotReactor.Port, C> handler) {
        BotLink link = plan.links()
                .draw(plan.conditions(), plan.linkKbps(), plan.workload().seed(), plan.firstBot() + index);
        return reactor.open(
                addresses,
                link,
                System.nanoTime() + random.nextLong(plan.settings().tickNs()),
                handler);
    }

    private RunningBot joinGame(OwnGame ownGame, int index, boolean isFull, long dueNs) {
        Bot bot = ownGame.bots().get();
        GameMode game = ownGame.games().get();
        ConnectToken token = mint(index, bot.playerData(plan.firstBot() + index));
        RandomGenerator own =
                new SplittableRandom(plan.workload().seed() * 1_000_003 + plan.firstBot() + index).split();
        return open(
                index,
                port -> new OwnGameBot(
                        port, new MeasuredClient(token, game, isFull, port, secrets, meter), bot, own, meter, dueNs));
    }

    private ArenaClient newArenaClient(int index, Kind kind, BotReactor.Port port, Consumer<Player.Pong> onPong) {
        String data = Integer.toString(index);
        return switch (kind) {
            case LIGHT -> new LightClient(new Dialer(mint(index, data), secrets, cipher), port, buffers, meter, onPong);
            case FULL ->
                new FullClient(
                        mint(index, data),
                        new Arena(0, plan.recordings().resolve("bot-" + index)),
                        port,
                        secrets,
                        meter,
                        onPong);
            case NATIVE ->
                new NativeClient(
                        requireNonNull(natives),
                        playerId(index),
                        addresses.size(),
                        relays -> mint(index, data, relays),
                        port,
                        meter,
                        onPong);
        };
    }

    private RunningBot joinArena(int index, Kind kind, long dueNs) {
        return open(
                index,
                port -> new ArenaBot(
                        port,
                        onPong -> newArenaClient(index, kind, port, onPong),
                        plan.crowd().motion(plan.firstBot() + index),
                        (client, motion) -> script.act(index, client, motion, System.nanoTime()),
                        plan.settings(),
                        meter,
                        random.nextInt(1 << 20),
                        dueNs));
    }
}

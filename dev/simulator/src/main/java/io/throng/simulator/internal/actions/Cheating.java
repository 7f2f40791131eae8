package io.throng.simulator.internal.actions;

import io.throng.base.internal.counters.Counter;
import io.throng.client.internal.link.ClientLink;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.values.Codecs;
import io.throng.protocol.internal.events.Events;
import io.throng.simulator.internal.game.Aim;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Attempt;
import io.throng.simulator.internal.truth.Input;
import io.throng.simulator.internal.truth.Life;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Has clients send what the server must refuse, and claim view times both fair and forged. */
public final class Cheating {
    /** Far above any honest input's number. */
    private static final int FORGED_NUMBERS = 1_000_000;

    /** The calls of one burst carry over half a second of inputs, at any tick rate. */
    private static final int CALLS_PER_BURST = 8;

    private static final int BURSTS = 8;
    private static final int BURST_EVERY_MS = 100;
    private static final double MARGIN_SECONDS = 0.002;
    private static final double AHEAD_SECONDS = 0.1;

    private final Stage stage;
    private final Calling calling;
    private final Steering steering;
    private final Population population;
    private int forgedNumber = FORGED_NUMBERS;

    public Cheating(Stage stage, Calling calling, Steering steering, Population population) {
        this.stage = stage;
        this.calling = calling;
        this.steering = steering;
        this.population = population;
    }

    public List<Move> moves() {
        return Stream.of(
                        Move.on(
                                "aim",
                                4,
                                () -> stage.anyPlayer(Player::canAct),
                                player -> aim(player, stage.random.nextDouble(-0.4, 1.3))),
                        Move.on(
                                "aim-wildly",
                                0.5,
                                () -> stage.anyPlayer(Player::canAct),
                                player -> aim(player, stage.random.nextDouble(-1e6, 1e6))),
                        onCopy(
                                "call-outside-group",
                                1,
                                (player, life) -> life.authority() == player.number
                                        && life.actor().declares(CallKind.GROUP)
                                        && !isInGroup(player, life),
                                this::callGroup),
                        onCopy(
                                "drive-for-another",
                                1,
                                (player, life) -> life.actor() instanceof Kart && life.addressee() != player.number,
                                this::hijack),
                        onCopy(
                                "drive-too-fast",
                                0.25,
                                (player, life) -> life.actor() instanceof Kart && life.addressee() == player.number,
                                this::race))
                .map(Move::byClients)
                .toList();
    }

    private Move onCopy(String name, double perSecond, BiPredicate<Player, Life> test, BiConsumer<Player, Life> deed) {
        return new Move(name, perSecond, () -> {
            Optional<Player> cheat = stage.anyPlayer(Player::canAct);
            Optional<Life> target = cheat.flatMap(player -> stage.anyLife(
                    life -> test.test(player, life) && player.copyOf(life).isPresent()));
            target.ifPresent(life -> deed.accept(cheat.orElseThrow(), life));
            return target.isPresent();
        });
    }

    private void aim(Player player, double secondsBack) {
        double claimed = player.world().time() - secondsBack;
        boolean isStrict = stage.random.nextBoolean();
        send(
                player,
                EngineCounter.CALLS_BAD_VIEW_TIME,
                () -> isStrict ? fateOfClaim(claimed) : Attempt.Fate.RUNS,
                attempt -> pawnOf(player).aim(new Aim(attempt.number, claimed, isStrict)));
    }

    private Attempt.Fate fateOfClaim(double claimed) {
        double back = stage.server().time() - claimed;
        double excess = Math.max(back - Aim.MAX_REWIND.toMillis() / 1000.0, -back - AHEAD_SECONDS);
        return Math.abs(excess) < MARGIN_SECONDS
                ? Attempt.Fate.EITHER
                : excess > 0 ? Attempt.Fate.REFUSED : Attempt.Fate.RUNS;
    }

    private void callGroup(Player player, Life life) {
        send(
                player,
                EngineCounter.CALLS_OUTSIDE_GROUP,
                refusedWhile(life, () -> !isInGroup(player, life)),
                attempt -> calling.call(
                        CallKind.GROUP_FROM_AUTHORITY,
                        player.number,
                        player.copyOf(life).orElseThrow()));
    }

    /** Sends input for another's kart. It has the lowest number, so it is harmless if the sender is the driver when it arrives. */
    private void hijack(Player player, Life kart) {
        Input input = stage.truth.input(player.number, kart, stage.random);
        input.isInSequence = false;
        send(
                player,
                GameCounter.CALLS_WITHOUT_AUTHORITY,
                forgeryRefusedWhile(player, kart, () -> kart.addressee() != player.number),
                attempt -> forge(player, kart, 0, new Inputs<>(1, Collections.nCopies(Inputs.CARRIED, input.pedals))));
    }

    /** Sends inputs faster than the tick. Their numbers overtake the client's own for good, so the kart is destroyed afterwards. */
    private void race(Player player, Life kart) {
        steering.abandon(kart);
        for (int burst = 1; burst <= BURSTS; burst++) {
            stage.agenda.after((long) burst * BURST_EVERY_MS, () -> {
                if (player.canAct() && player.copyOf(kart).isPresent()) {
                    send(
                            player,
                            GameCounter.INPUTS_TOO_FAST,
                            forgeryRefusedWhile(player, kart, () -> kart.addressee() == player.number),
                            attempt -> burst(player, kart));
                }
            });
        }
        stage.agenda.remedyAfter(
                2L * BURSTS * BURST_EVERY_MS,
                () -> stage.timeline.whenServerCanAct(() -> {
                    if (kart.isAlive()) {
                        population.destroy(kart);
                    }
                }));
    }

    private void burst(Player player, Life kart) {
        for (int call = 0; call < CALLS_PER_BURST; call++) {
            List<Pedals> newestFirst = new ArrayList<>();
            while (newestFirst.size() < Inputs.CARRIED) {
                Input input = stage.truth.input(player.number, kart, stage.random);
                input.usesLeft = 1;
                input.isForged = true;
                newestFirst.add(0, input.pedals);
            }
            forgedNumber += Inputs.CARRIED;
            forge(player, kart, Integer.MAX_VALUE, new Inputs<>(forgedNumber, newestFirst));
        }
    }

    private void send(Player player, Counter counter, Supplier<Attempt.Fate> fate, Consumer<Attempt> input) {
        Attempt attempt = stage.truth.attempt(counter, fate);
        pawnOf(player).mark(attempt.number);
        input.accept(attempt);
        pawnOf(player).mark(attempt.number);
    }

    /** Bypasses the client library, which would not send this input. The reliable stream keeps the input between its marks. */
    private static void forge(Player player, Life kart, int givenTick, Inputs<Pedals> inputs) {
        ClientLink link = player.client().link();
        if (canForge(link)) {
            byte[] message = Messages.unnumbered(
                    Messages.DRIVE_INPUT, inputs.encode(kart.actor().id(), givenTick, Codecs.of(Pedals.class)));
            link.outbox().writeNumbered(link.packets().reliable());
            link.packets().reliable().addKind(Events.MESSAGE, message, 0, message.length);
        }
    }

    /** Forging also sends the calls that are waiting, and those may be in an earlier build's types until a new session has its welcome. */
    private static boolean canForge(ClientLink link) {
        return link.isJoined() ? !link.isReconnecting() : link.moves() == 0;
    }

    /** A forged input is an unnumbered message, so a break in the link loses it, although its marks are sent again. */
    private static Supplier<Attempt.Fate> forgeryRefusedWhile(Player player, Life kart, BooleanSupplier isBad) {
        ClientLink link = player.client().link();
        boolean isSent = canForge(link);
        int resyncs = link.resyncs();
        return refusedWhile(
                kart,
                () -> isSent && !kart.isHiddenFrom(player.number) && link.resyncs() == resyncs && isBad.getAsBoolean());
    }

    private static Supplier<Attempt.Fate> refusedWhile(Life target, BooleanSupplier isBad) {
        return () -> target.isAlive() && isBad.getAsBoolean() ? Attempt.Fate.REFUSED : Attempt.Fate.EITHER;
    }

    private static boolean isInGroup(Player player, Life life) {
        return life.addresses().audienceOfCalls().get(player.number);
    }

    private static Pawn pawnOf(Player player) {
        return player.client().own(Pawn.class).orElseThrow();
    }
}

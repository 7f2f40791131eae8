package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.CallRefusal;
import io.throng.model.CallRefusedException;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Reply;
import io.throng.model.ServerRequest;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest implements GameMode {
    record Prize(Optional<Coin> coin) {}

    static final class Coin extends MorpheusActor {
        Coin() {
            ownerOnly();
        }
    }

    final class Clerk extends MorpheusActor {
        final ServerRequest<Integer, String> spell = serverRequest("spell", Integer.class, String.class, this::onSpell)
                .vet((number, caller) -> number >= 0);
        final ServerRequest<Integer, String> later =
                serverRequest("later", Integer.class, String.class, (number, reply) -> replies.add(reply));
        final ServerRequest<Integer, Prize> win = serverRequest(
                "win",
                Integer.class,
                Prize.class,
                number -> new Prize(Optional.of(serverWorld().spawn(Coin.class, coin -> coin.setOwner(this)))));

        final ServerRequest<Integer, String> pad = serverRequest("pad", Integer.class, String.class, "x"::repeat);

        private String onSpell(int number) {
            spelt++;
            return "#" + 100 / number;
        }
    }

    private final List<Reply<String>> replies = new ArrayList<>();
    private int spelt;
    private final TestWorld world = TestWorld.of(() -> this);
    private final TestClient ada = world.join();
    private final Clerk clerk = ada.own(Clerk.class);

    @Override
    public void declare(ActorTypes types) {
        types.player(Clerk.class, Clerk::new).add(Coin.class, Coin::new);
    }

    static CallRefusal refusalOf(CompletableFuture<?> call) {
        assertThat(call).isCompletedExceptionally();
        return call.handle((answer, failure) -> ((CallRefusedException) failure).reason())
                .join();
    }

    @Test
    void eachCallRunsOnceAndGetsItsOwnAnswerUnderLoss() {
        ada.link().loss(0.3).delay(Duration.ofMillis(40), Duration.ofMillis(20));
        List<String> answers = new ArrayList<>();
        for (int number = 1; number <= 50; number++) {
            int asked = number;
            var unused = clerk.spell.ask(number).thenAccept(answer -> answers.add(asked + answer));
            world.tick();
        }
        world.settle();

        assertThat(answers)
                .isEqualTo(IntStream.rangeClosed(1, 50)
                        .mapToObj(number -> number + "#" + 100 / number)
                        .toList());
        assertThat(spelt).isEqualTo(50);
    }

    @Test
    void answersAndRefusalsMayComeLateAndInAnyOrder() {
        List<CompletableFuture<String>> calls = List.of(clerk.later.ask(0), clerk.later.ask(1), clerk.later.ask(2));
        world.settle();
        assertThat(calls).noneMatch(CompletableFuture::isDone);

        replies.get(2).send("last");
        replies.get(0).refuse();
        world.settle();
        assertThat(calls.get(2)).isCompletedWithValue("last");
        assertThat(refusalOf(calls.get(0))).isEqualTo(CallRefusal.VETOED);
        assertThatThrownBy(() -> replies.get(2).send("again")).hasMessageContaining("already been answered");

        world.run(Duration.ofSeconds(30));
        assertThat(refusalOf(calls.get(1))).isEqualTo(CallRefusal.NO_ANSWER);
        replies.get(1).send("too late");
        world.settle();
        assertThat(ada.client().disconnect()).isEmpty();
    }

    @Test
    void aVetoAndAHandlerThatThrowsFailTheCall() {
        List<Throwable> thrown = world.expectExceptions();
        CompletableFuture<String> vetoed = clerk.spell.ask(-1);
        CompletableFuture<String> broken = clerk.spell.ask(0);
        world.settle();

        assertThat(refusalOf(vetoed)).isEqualTo(CallRefusal.VETOED);
        assertThat(refusalOf(broken)).isEqualTo(CallRefusal.FAILED);
        assertThat(thrown).singleElement().isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest(name = "by a kick: {0}")
    @ValueSource(booleans = {false, true})
    void theEndOfTheConnectionFailsWhatIsAwaited(boolean isKicked) {
        CompletableFuture<String> call = clerk.later.ask(0);
        world.settle();
        if (isKicked) {
            world.server().kick(ada.connection(), "bye");
        } else {
            ada.client().close();
        }
        world.settle();
        replies.get(0).send("to nobody");
        world.settle();

        assertThat(refusalOf(call)).isEqualTo(CallRefusal.DISCONNECTED);
    }

    @Test
    void aClientHasAtMost256CallsAwaitingAnswers() {
        List<CompletableFuture<String>> calls =
                IntStream.range(0, 257).mapToObj(clerk.later::ask).toList();
        world.settle();
        assertThat(replies).hasSize(256);
        assertThat(refusalOf(calls.get(256))).isEqualTo(CallRefusal.OVER_LIMIT);

        replies.get(0).send("one fewer");
        CompletableFuture<String> next = clerk.spell.ask(1);
        world.settle();
        assertThat(next).isCompletedWithValue("#100");
    }

    @Test
    void askingForMoreThanTheOutboxHoldsFailsTheExcessAndKeepsTheConnection() {
        List<CompletableFuture<String>> calls =
                IntStream.range(0, 20).mapToObj(i -> clerk.pad.ask(60_000)).toList();
        world.run(Duration.ofSeconds(90));

        assertThat(calls.subList(0, 13)).allMatch(call -> call.getNow("").length() == 60_000);
        assertThat(calls.subList(13, 20)).allMatch(call -> refusalOf(call) == CallRefusal.NO_ANSWER);
        assertThat(ada.client().disconnect()).isEmpty();
    }

    @Test
    void anActorInAnAnswerHasArrivedByThen() {
        CompletableFuture<Boolean> hasCoin = clerk.win.ask(0).thenApply(prize -> prize.coin.isPresent());
        world.settle();

        assertThat(hasCoin).isCompletedWithValue(true);
    }

    @Test
    void theServerCanAskToo() {
        assertThat(ada.onServer(Clerk.class).spell.ask(4)).isCompletedWithValue("#25");
    }
}

package io.throng.engine.internal.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.takeover.Arbiter;
import io.throng.engine.internal.takeover.Arbiter.Term;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What the engines need of any arbiter. */
abstract class ArbiterContract {
    static final Term FIRST = new Term(1, -7);
    static final Term SECOND = new Term(2, 9);

    /** Each test has a world of its own, so that they can share a server. */
    private static final AtomicLong WORLDS = new AtomicLong(Long.MIN_VALUE);

    final long world = WORLDS.addAndGet(2);

    /** Each call gives another engine's view of the same arbiter. */
    abstract Arbiter connect();

    @Test
    void aTermChangesOnlyFromTheExpectedOne() {
        assertThat(connect().compareAndSet(world, null, FIRST).join()).contains(FIRST);

        assertThat(connect().compareAndSet(world, null, SECOND).join()).contains(FIRST);
        assertThat(connect().compareAndSet(world, new Term(1, 8), SECOND).join())
                .contains(FIRST);
        assertThat(connect().compareAndSet(world, new Term(3, -7), SECOND).join())
                .contains(FIRST);
        assertThat(connect().compareAndSet(world, FIRST, SECOND).join()).contains(SECOND);
    }

    @Test
    void readingGivesTheTermOrNothing() {
        assertThat(connect().read(world).join()).isEmpty();

        connect().compareAndSet(world, null, FIRST).join();

        assertThat(connect().read(world).join()).contains(FIRST);
    }

    @Test
    void askingTwiceGivesTheSameAnswer() {
        Arbiter arbiter = connect();
        for (int i = 0; i < 2; i++) {
            assertThat(arbiter.compareAndSet(world, null, FIRST).join()).contains(FIRST);
        }
        for (int i = 0; i < 2; i++) {
            assertThat(arbiter.compareAndSet(world, FIRST, SECOND).join()).contains(SECOND);
        }
    }

    @Test
    void ofManyEnginesThatAskAtOnceAllHearOfTheSameWinner() {
        connect().compareAndSet(world, null, FIRST).join();

        List<CompletableFuture<Optional<Term>>> claims = LongStream.range(0, 16)
                .mapToObj(engine -> connect().compareAndSet(world, FIRST, new Term(2, engine)))
                .toList();

        assertThat(claims.stream().map(claim -> claim.join().orElseThrow()).distinct())
                .singleElement()
                .returns(2, Term::number);
    }

    @Test
    void aForgottenWorldIsNotBroughtBackAndOthersStay() {
        Arbiter arbiter = connect();
        arbiter.compareAndSet(world, null, FIRST).join();
        arbiter.compareAndSet(world + 1, null, SECOND).join();

        arbiter.forget(world).join();
        arbiter.forget(world).join();

        assertThat(arbiter.compareAndSet(world, FIRST, SECOND).join()).isEmpty();
        assertThat(arbiter.compareAndSet(world, SECOND, SECOND).join()).isEmpty();
        assertThat(arbiter.compareAndSet(world + 1, FIRST, FIRST).join()).contains(SECOND);
    }
}

package io.throng.quiz;

import io.throng.client.Bot;
import io.throng.client.ThrongClient;
import io.throng.model.Movement;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.quiz.Show.Question;
import java.util.List;
import java.util.random.RandomGenerator;

/** A contestant for the load test. It runs to an answer and mills about there, and now and then it cheers or shops. */
public final class QuizBot implements Bot {
    private static final double SHARE_KNOWN = 0.9;
    private static final double SECONDS_PER_CHEER = 30;
    private static final double SECONDS_PER_ORDER = 30;
    private static final double MILLING_METRES_PER_SECOND = 1.5;

    private Question question = new Question("", List.of());
    private String zone = "lounge";
    private Vector3 goal = Vector3.ZERO;
    private double metresPerSecond;

    @Override
    public void tick(ThrongClient client, RandomGenerator random, double seconds) {
        World world = client.world();
        Contestant me = client.own(Contestant.class).orElseThrow();
        Question asked = world.gameState(Show.class).board.get().question();
        if (!asked.equals(question)) {
            question = asked;
            zone = Zone.ANSWERS.get(choose(random));
            headFor(Zone.named(world, zone), random, Contestant.METRES_PER_SECOND);
        } else if (walk(me.movement, metresPerSecond * seconds)) {
            headFor(Zone.named(world, zone), random, MILLING_METRES_PER_SECOND);
        }

        if (random.nextDouble(SECONDS_PER_CHEER) < seconds) {
            me.cheer.call(new Contestant.Cheer());
        }
        if (random.nextDouble(SECONDS_PER_ORDER) < seconds) {
            me.shop.buy.call(new Outfit(anyOf(Hat.values(), random), anyOf(Colour.values(), random)));
        }
    }

    /** A bot has seen the deck, and remembers most of it. */
    private int choose(RandomGenerator random) {
        return Card.DECK.stream()
                .filter(card -> card.question().equals(question) && random.nextDouble() < SHARE_KNOWN)
                .map(card -> card.answers().indexOf(card.right()))
                .findAny()
                .orElseGet(() -> random.nextInt(question.answers().size()));
    }

    private void headFor(Zone target, RandomGenerator random, double speed) {
        double half = target.width.get() / 2.0;
        goal = new Vector3(
                target.movement.x() + random.nextDouble(-half, half),
                target.movement.y() + random.nextDouble(-half, half),
                0);
        metresPerSecond = speed;
    }

    /** Takes a step toward the goal, or returns true if the goal is within a step. */
    private boolean walk(Movement me, double metres) {
        double distance = me.position().distanceTo(goal);
        if (distance <= metres) {
            return true;
        }
        double share = metres / distance;
        me.moveTo(me.x() + share * (goal.x() - me.x()), me.y() + share * (goal.y() - me.y()), 0);
        return false;
    }

    private static <T> T anyOf(T[] values, RandomGenerator random) {
        return values[random.nextInt(values.length)];
    }
}

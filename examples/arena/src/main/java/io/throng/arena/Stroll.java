package io.throng.arena;

import io.throng.model.Pose;
import java.util.random.RandomGenerator;

/**
 * Someone milling about. Every 1 to 5 s they pick a heading and a pace: one time in five they stand, three in ten they
 * walk, and otherwise they run. They turn back at the edge, and jump about every 10 s.
 */
public final class Stroll {
    private static final double WALK_SPEED = 1.5;
    private static final double RUN_SPEED = 5;
    private static final double TURN_RADIANS_PER_SECOND = Math.PI;
    private static final double ACCELERATION = 10;
    private static final double GRAVITY = 9.81;
    private static final double JUMP_SPEED = Math.sqrt(2 * GRAVITY); // Reaches 1 m.
    private static final double SECONDS_BETWEEN_JUMPS = 10;

    /** Where strolling is allowed: a square or a disc around the origin. */
    public record Ground(boolean isDisc, double halfWidth) {
        public static Ground squareFor(int people, double squareMetresEach) {
            return new Ground(false, Math.sqrt(people * squareMetresEach) / 2);
        }

        boolean contains(double x, double y) {
            return isDisc ? x * x + y * y <= halfWidth * halfWidth : Math.max(Math.abs(x), Math.abs(y)) <= halfWidth;
        }
    }

    private final Ground ground;
    private final RandomGenerator random;
    private double x;
    private double y;
    private double z;
    private double heading;
    private double headingX;
    private double headingY;
    private double speed;
    private double wantedHeading;
    private double wantedSpeed;
    private double untilChoice;
    private double untilJump;
    private double sinceJump = Double.MAX_VALUE;

    public Stroll(Ground ground, RandomGenerator random) {
        this.ground = ground;
        this.random = random;
        do {
            x = random.nextDouble(-ground.halfWidth, ground.halfWidth);
            y = random.nextDouble(-ground.halfWidth, ground.halfWidth);
        } while (!ground.contains(x, y));
        choose();
        face(wantedHeading);
        speed = wantedSpeed;
        untilChoice *= random.nextDouble();
        untilJump = random.nextDouble(2 * SECONDS_BETWEEN_JUMPS);
    }

    /** Strolls on from a pose. Someone who is in the air comes down from there. */
    public Stroll(Ground ground, RandomGenerator random, Pose from) {
        this(ground, random);
        x = from.position().x();
        y = from.position().y();
        z = from.position().z();
        face(Math.toRadians(from.rotation().yaw()));
        sinceJump = (JUMP_SPEED + Math.sqrt(Math.max(0, JUMP_SPEED * JUMP_SPEED - 2 * GRAVITY * z))) / GRAVITY;
    }

    public void advance(double seconds) {
        untilChoice -= seconds;
        if (untilChoice <= 0) {
            choose();
        }
        if (heading != wantedHeading) {
            double turn = wantedHeading - heading;
            turn -= 2 * Math.PI * Math.rint(turn / (2 * Math.PI));
            double most = TURN_RADIANS_PER_SECOND * seconds;
            face(Math.abs(turn) <= most ? wantedHeading : heading + Math.copySign(most, turn));
        }
        speed += Math.max(-ACCELERATION * seconds, Math.min(ACCELERATION * seconds, wantedSpeed - speed));
        double nextX = x + headingX * speed * seconds;
        double nextY = y + headingY * speed * seconds;
        if (ground.contains(nextX, nextY)) {
            x = nextX;
            y = nextY;
        } else {
            wantedHeading = Math.atan2(-y, -x);
        }
        jump(seconds);
    }

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public double z() {
        return z;
    }

    public double yaw() {
        return Math.toDegrees(heading);
    }

    private void choose() {
        untilChoice = random.nextDouble(1, 5);
        wantedHeading = random.nextDouble(-Math.PI, Math.PI);
        double pace = random.nextDouble();
        wantedSpeed = pace < 0.2 ? 0 : pace < 0.5 ? WALK_SPEED : RUN_SPEED;
    }

    private void face(double radians) {
        heading = radians;
        headingX = Math.cos(radians);
        headingY = Math.sin(radians);
    }

    private void jump(double seconds) {
        untilJump -= seconds;
        sinceJump += seconds;
        if (untilJump <= 0) {
            untilJump = random.nextDouble(1, 2 * SECONDS_BETWEEN_JUMPS - 1);
            sinceJump = 0;
        }
        z = sinceJump < 1 ? Math.max(0, sinceJump * (JUMP_SPEED - GRAVITY * sinceJump / 2)) : 0;
    }
}

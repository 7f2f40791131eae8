package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Finds the actors near a point or in a box, using a grid of square cells on the ground. A move only adds the actor to a list, and
 * the next query puts the listed actors in their cells. After {@link #IDLE_TICKS} without a query the grid is dropped,
 * and moves cost nothing until the next query.
 */
final class Nearby {
    private static final double CELL_METRES = 16;
    private static final double ROUNDING_METRES = 1e-8;
    private static final int IDLE_TICKS = 300;

    private record Found(ServerActor actor, double metres) {}

    private final Supplier<Stream<ServerActor>> live;
    private final double metresPerUnit;
    private final Long2ObjectHashMap<List<ServerActor>> cells = new Long2ObjectHashMap<>();
    private final List<ServerActor> moved = new ArrayList<>();
    private int ticksLeft;

    Nearby(Supplier<Stream<ServerActor>> live, double metresPerUnit) {
        this.live = live;
        this.metresPerUnit = metresPerUnit;
    }

    /** The actor has spawned, moved or been destroyed. */
    void onMoved(ServerActor actor) {
        if (ticksLeft > 0 && !actor.isCellStale && actor.values.type.movementFields() > 0) {
            actor.isCellStale = true;
            moved.add(actor);
            if (!actor.riders.isEmpty()) {
                actor.riders.forEach(this::onMoved);
            }
        }
    }

    void onTick() {
        if (ticksLeft > 0 && --ticksLeft == 0) {
            updateCells();
            cells.values().forEach(cell -> cell.forEach(actor -> actor.indexInCell = -1));
            cells.clear();
        }
    }

    <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type) {
        List<Found> found = new ArrayList<>();
        for (List<ServerActor> cell :
                cellsOver(point.x() - metres, point.y() - metres, point.x() + metres, point.y() + metres)) {
            for (ServerActor actor : cell) {
                double distance = type.isInstance(actor.actor)
                        ? point.distanceTo(actor.movement().position())
                        : Double.NaN;
                if (distance <= metres) {
                    found.add(new Found(actor, distance));
                }
            }
        }
        return found.stream()
                .sorted(Comparator.comparingDouble(Found::metres).thenComparingLong(each -> each.actor.id()))
                .map(each -> type.cast(each.actor.actor))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    <T extends MorpheusActor> List<T> inBox(Vector3 corner, Vector3 opposite, Class<T> type) {
        double lowX = Math.min(corner.x(), opposite.x());
        double lowY = Math.min(corner.y(), opposite.y());
        double lowZ = Math.min(corner.z(), opposite.z());
        double highX = Math.max(corner.x(), opposite.x());
        double highY = Math.max(corner.y(), opposite.y());
        double highZ = Math.max(corner.z(), opposite.z());
        if (Double.isNaN(lowX) || Double.isNaN(lowY) || Double.isNaN(lowZ)) {
            throw new IllegalArgumentException(
                    "the box's corners are " + corner + " and " + opposite + "; use numbers or infinities");
        }
        List<T> found = new ArrayList<>();
        for (List<ServerActor> cell : cellsOver(lowX, lowY, highX, highY)) {
            for (ServerActor actor : cell) {
                if (type.isInstance(actor.actor)) {
                    Vector3 at = actor.movement().position();
                    if (isWithin(at.x(), lowX, highX)
                            && isWithin(at.y(), lowY, highY)
                            && isWithin(at.z(), lowZ, highZ)) {
                        found.add(type.cast(actor.actor));
                    }
                }
            }
        }
        found.sort(Comparator.comparingLong(MorpheusActor::id));
        return found;
    }

    /** Brings the grid up to date, and returns the cells that touch a rectangle, or all the cells if those are fewer. */
    private Collection<List<ServerActor>> cellsOver(double lowX, double lowY, double highX, double highY) {
        boolean wasIdle = ticksLeft == 0;
        ticksLeft = IDLE_TICKS;
        if (wasIdle) {
            live.get().forEach(this::onMoved);
        }
        updateCells();
        // An actor is filed under its stored position, which may be just across a cell's edge from its exact one.
        long firstX = cellOf(lowX - metresPerUnit);
        long firstY = cellOf(lowY - metresPerUnit);
        long lastX = cellOf(highX + metresPerUnit);
        long lastY = cellOf(highY + metresPerUnit);
        if ((lastX - firstX + 1.0) * (lastY - firstY + 1.0) > cells.size()) {
            return cells.values();
        }
        List<List<ServerActor>> over = new ArrayList<>();
        for (long x = firstX; x <= lastX; x++) {
            for (long y = firstY; y <= lastY; y++) {
                over.add(cells.getOrDefault(key(x, y), List.of()));
            }
        }
        return over;
    }

    /** Rounding can make a position such as 0.35 read as 0.35000000000000003, which still counts as on the surface. */
    private static boolean isWithin(double metres, double low, double high) {
        return metres >= low - ROUNDING_METRES && metres <= high + ROUNDING_METRES;
    }

    private void updateCells() {
        for (ServerActor actor : moved) {
            actor.isCellStale = false;
            Vector3 position = storedPositionOf(actor);
            long key = key(cellOf(position.x()), cellOf(position.y()));
            if (actor.indexInCell >= 0 && (key != actor.cell || !actor.isAlive())) {
                remove(actor);
            }
            if (actor.indexInCell < 0 && actor.isAlive()) {
                List<ServerActor> cell = cells.computeIfAbsent(key, unused -> new ArrayList<>());
                actor.cell = key;
                actor.indexInCell = cell.size();
                cell.add(actor);
            }
        }
        moved.clear();
    }

    private void remove(ServerActor actor) {
        List<ServerActor> cell = requireNonNull(cells.get(actor.cell));
        ServerActor last = cell.remove(cell.size() - 1);
        if (!last.equals(actor)) {
            last.indexInCell = actor.indexInCell;
            cell.set(last.indexInCell, last);
        } else if (cell.isEmpty()) {
            cells.remove(actor.cell);
        }
        actor.indexInCell = -1;
    }

    /** The position in whole units, which is quicker to read than the exact one that the game wrote. */
    private Vector3 storedPositionOf(ServerActor actor) {
        if (actor.values.parentKey() != 0) {
            return actor.movement().position();
        }
        int[] fields = actor.fields;
        return new Vector3(fields[0] * metresPerUnit, fields[1] * metresPerUnit, fields[2] * metresPerUnit);
    }

    private static int cellOf(double metres) {
        return (int) Math.floor(metres / CELL_METRES);
    }

    private static long key(long x, long y) {
        return x << 32 ^ y;
    }
}

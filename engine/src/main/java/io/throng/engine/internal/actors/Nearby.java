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
 * Finds the actors near a point, using a grid of square cells on the ground. A move only adds the actor to a list, and
 * the next query puts the listed actors in their cells. After {@link #IDLE_TICKS} without a query the grid is dropped,
 * and moves cost nothing until the next query.
 */
final class Nearby {
    private static final double CELL_METRES = 16;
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
        boolean wasIdle = ticksLeft == 0;
        ticksLeft = IDLE_TICKS;
        if (wasIdle) {
            live.get().forEach(this::onMoved);
        }
        updateCells();
        List<Found> found = new ArrayList<>();
        for (List<ServerActor> cell : cellsAround(point, metres)) {
            for (ServerActor actor : cell) {
                double distance = type.isInstance(actor.actor) ? point.distanceTo(positionOf(actor)) : Double.NaN;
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

    private Collection<List<ServerActor>> cellsAround(Vector3 point, double metres) {
        if (Math.pow(2 * metres / CELL_METRES + 1, 2) > cells.size()) {
            return cells.values();
        }
        List<List<ServerActor>> around = new ArrayList<>();
        for (long x = cellOf(point.x() - metres); x <= cellOf(point.x() + metres); x++) {
            for (long y = cellOf(point.y() - metres); y <= cellOf(point.y() + metres); y++) {
                around.add(cells.getOrDefault(key(x, y), List.of()));
            }
        }
        return around;
    }

    private void updateCells() {
        for (ServerActor actor : moved) {
            actor.isCellStale = false;
            Vector3 position = positionOf(actor);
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

    private Vector3 positionOf(ServerActor actor) {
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

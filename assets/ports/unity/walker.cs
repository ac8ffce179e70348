/// <summary>Walks a route as fast as his limits allow.</summary>
public class Walker {
    readonly WalkerTuning tuning;
    Queue<Leg> legs;  // the one that he is on comes first
    double left;      // to the end of that leg
    double pace;      // along the unrounded route, which in a bend is more than his speed over the ground
    double stayed, toDoor;
    Point shift;      // how far nudges have put him off his route

    public Walker(WalkerTuning tuning) {
        this.tuning = tuning;
        var points = Route.Waypoints(tuning.Route, tuning.Loop, tuning);
        Take(Route.Joined(Route.Straights(points[0].At, YawOfX, points, tuning.Loop), tuning), 0);
        Heading = Leg.Heading;
    }

    public Point Point => Leg.PointAt(left) + shift;
    public Vector3 Position => Point;
    public Vector3 Velocity => Leg.TangentAt(left) * pace;
    public double Speed => pace * Leg.TangentAt(left).Length;
    public double Heading { get; private set; }
    public Quaternion Rotation => Quaternion.Euler(0, (float)Heading, 0);  //: !xy
    public Quaternion Rotation => Quaternion.Euler(0, 0, 90 - (float)Heading);  // for art that faces right  //: xy
    public bool Arrived => legs.Count == 1 && left + pace == 0 && stayed >= Leg.Wait;
    Leg Leg => legs.Peek();

    public void Step(double dt) {
        while (dt > 0 && dt < Infinity) dt -= left > 0 ? Move(dt) : Stay(dt);
    }

    /// <summary>
    /// Heads for a new route, with no jump in speed. An empty one halts him. It lifts the stop ahead.
    /// </summary>
    public void SetRoute(IEnumerable<Waypoint> route, bool loop = false) {
        var points = Route.Waypoints(route, loop, tuning);
        // A navmesh's path starts where he is, or where he just was.
        for (int spare = points.Count - 1; spare > 0 && IsOn(points[0]); spare--) {
            if (loop) points.Add(points[0]);
            points.RemoveAt(0);
        }
        var swerve = Speed > 0 && points.Count > 0 ? Swerve(points, loop) : null;
        Take(swerve ?? HaltBefore(points, loop), Speed);
    }

    public void SetRoute(IEnumerable<Vector3> route, bool loop = false) =>
        SetRoute(route.Select(point => new Waypoint(point)), loop);

    /// <summary>A door has closed this far along his route. One that he is past changes nothing.</summary>
    public void StopAhead(double distance) {
        if (distance > -SamePoint) toDoor = Max(distance, 0);
    }

    public void LiftStop() => toDoor = Infinity;

    /// <summary>Shifts him. He keeps his speed, and rejoins his route by the next waypoint.</summary>
    public void Nudge(Vector3 by) {
        Point way = Leg.TangentAt(left);
        double along = left > 0 ? Min(way.Dot(by), left / 2) : 0;
        if (Leg.IsBend) along = 0;  //: corner_distance
        left -= along;
        toDoor -= along;
        shift += (Point)by - way * along;
    }

    /// <summary>Puts him at rest there, with no route.</summary>
    public void Teleport(Vector3 to) => Take(new List<Leg> { new Leg(to, 0, Heading) }, 0);

    void Take(List<Leg> way, double speed) {
        legs = new Queue<Leg>(way);
        left = Leg.Length;
        pace = speed;
        stayed = 0;
        toDoor = Infinity;
        shift = new Point();
    }

    bool IsOn(Waypoint point) {
        Point way = point.At - Point;
        return point.Wait == 0 && way.Length < Speed * (way.Dot(Leg.TangentAt(left)) < 0 ? 0.1 : 1e-4);
    }

    // Plans the rest of the leg, and goes along it. The rest of a fastest run is itself a fastest
    // run, so planning anew in each frame changes nothing. Returns the time used.
    double Move(double dt) {
        double stop = PlannedStop(out double brake);
        double beyond = stop - left;
        double length = beyond < -Rounding ? stop : left;
        double lag = ShortWay(Heading, Leg.HeadingAt(left));
        double time = dt;
        if (beyond < -Rounding && stop <= Rounding) {
            pace = 0;
        }
        else {
            double endSpeed = beyond > Rounding ? Min(Leg.EndSpeed, Reachable(0, brake, beyond)) : 0;
            var run = new Run(length, pace, endSpeed, Leg.TopSpeed, tuning.Accel, brake);
            if (run.Duration < dt + Rounding) time = run.Duration;
            double remaining = run.RemainingAt(time);
            shift *= 1 - (length - remaining) / Max(left, shift.Length);
            pace = run.SpeedAt(time);
            left = left - length + remaining;
            toDoor -= length - remaining;
        }
        Heading = ShortWay(0, Leg.HeadingAt(left) - lag * Exp(-FacingRate * time));
        return time;
    }

    // A door that slams makes him brake harder: to keep his gap if he can, and else to stop at all.
    double PlannedStop(out double brake) {
        brake = tuning.Brake;
        double toLine = toDoor - tuning.DoorGap;
        if (Ramp(0, pace, brake) <= toLine + Rounding) return toLine;
        double stop = Min(Max(Ramp(0, pace, tuning.EmergencyBrake), toLine), toDoor);
        if (stop > Rounding) brake = pace * pace / (2 * stop);
        return stop;
    }

    // Waits and turns at the end of a leg, both at once, and then starts the next.
    double Stay(double dt) {
        if (legs.Count == 1 && pace > 0) {  // no new route came, so he brakes  //: stop_at_end
            double length = Ramp(0, pace, tuning.Brake);
            legs.Enqueue(new Leg(Leg.End + Point.Toward(Leg.NextHeading) * length, length, Leg.NextHeading));
        }
        double toGo = legs.Count > 1 ? Max(Leg.Wait, Leg.TurnTime) - stayed : Infinity;
        double time = Min(dt, toGo);
        double share = Leg.TurnTime > 0 ? time / Max(Leg.TurnTime - stayed, time) : 1 - Exp(-FacingRate * time);
        Heading = ShortWay(0, Heading + ShortWay(Heading, Leg.NextHeading) * share);
        stayed += time;
        if (toGo < dt + Rounding) {
            Leg done = legs.Dequeue();
            if (done.Repeats) legs.Enqueue(done);
            left = Leg.Length;
            stayed = 0;
        }
        return time;
    }

    // The way onto a new route without stopping, if he can take it.
    List<Leg> Swerve(List<Waypoint> points, bool loop) {
        double heading = Leg.HeadingAt(left);
        double usualReach = tuning.CornerDistance == 0 && Leg.IsBend ? Leg.Length / 2 : tuning.CornerDistance;  //: corner_distance
        if (usualReach == 0) {  //: ~ corner_distance
            var way = Route.Joined(Route.Straights(Point, Heading, points, loop), tuning);
            double limit = tuning.CornerSpeed(Abs(ShortWay(heading, way[0].Heading)));
            return Speed <= limit + Rounding && BrakesInTime(way[0]) ? way : null;
        }
        // Round a new corner on his line, after as little braking as will do.
        double reach = Min(usualReach, (points[0].At - Point).Length / 3);  //: corner_distance
        for (int eighths = 0; eighths <= 8 && reach > SamePoint; eighths++) {  //: corner_distance
            double length = reach + Ramp(0, Speed, tuning.Brake) * eighths / 8;
            Point corner = Point + Point.Toward(heading) * length;
            var lead = new Leg(corner, length, heading) { CornerDistance = reach, RoomToBend = length };
            var way = Route.Joined(Route.Straights(corner, heading, points, loop).Prepend(lead), tuning);
            if (way[1].IsBend && BrakesInTime(lead)) return way;
        }
        return null;  //: corner_distance
    }

    bool BrakesInTime(Leg first) => Ramp(first.EndSpeed, Speed, tuning.Brake) <= first.Length + Rounding;

    // He brakes to rest along his line, and turns there.
    List<Leg> HaltBefore(List<Waypoint> points, bool loop) {
        double heading = Speed > 0 ? Leg.HeadingAt(left) : Heading;
        double length = Within(PlannedStop(out _), 0, Ramp(0, Speed, tuning.Brake));
        Point rest = Point + Point.Toward(heading) * length;
        var halt = new Leg(rest, length, heading) { CornerLimit = 0 };
        var way = Route.Joined(Route.Straights(rest, heading, points, loop).Prepend(halt), tuning);
        if (Speed > 0) halt.TurnTime = Abs(ShortWay(heading, halt.NextHeading)) / tuning.TurnRate;
        return way;
    }
}

public class WalkerTuning {
    public double TopSpeed, Accel, Brake, EmergencyBrake, DoorGap;
    public double FullSpeedAngle, StopAngle, TurnRate;
    public double CornerDistance, Grip;  //: corner_distance
    public Waypoint[] Route;
    public bool Loop;
    public bool StopAtEnd = true;  //: stop_at_end

    internal double CornerSpeed(double turn) =>
        turn >= StopAngle - Rounding ? 0 : TopSpeed * Min((StopAngle - turn) / (StopAngle - FullSpeedAngle), 1);
}

public class Waypoint {
    public Point At;
    public double Speed = Infinity, Wait;
    public double? CornerDistance;  //: corner_distance

    public Waypoint(Point at) => At = at;
    public Waypoint(double x, double z) => At = new Point(x, z);
}

/// <summary>A Vector3 in doubles: sums of floats would differ with the frame rate.</summary>
public struct Point {
    public readonly double X, Z;

    public Point(double x, double z) { X = x; Z = z; }

    public double Length => Sqrt(Dot(this));
    public double Yaw => Atan2(X, Z) / Degree;
    public double Dot(Point other) => X * other.X + Z * other.Z;
    public static Point Toward(double yaw) => new Point(Sin(yaw * Degree), Cos(yaw * Degree));

    public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Z + b.Z);
    public static Point operator -(Point a, Point b) => new Point(a.X - b.X, a.Z - b.Z);
    public static Point operator *(Point a, double k) => new Point(a.X * k, a.Z * k);
    public static implicit operator Point(Vector3 v) => new Point(v.x, v.z);
    public static implicit operator Vector3(Point p) => new Vector3((float)p.X, 0, (float)p.Z);
}

// The fastest way over a length: speed up, cruise and brake. If he is too fast, he brakes harder.
struct Run {
    public readonly double Duration;
    readonly double length, speed, endSpeed, peak, accel, brake, speedingUp, braking;

    public Run(double length, double speed, double endSpeed, double topSpeed, double accel, double brake) {
        this.length = length;
        this.speed = speed;
        this.accel = accel;
        this.endSpeed = endSpeed = Min(endSpeed, Reachable(speed, accel, length));
        this.brake = brake = Max(brake, (speed * speed - endSpeed * endSpeed) / (2 * length));
        double spare = length - Ramp(speed, endSpeed, accel);  // for going faster than endSpeed, and back
        double unlimited = Reachable(endSpeed, accel * brake / (accel + brake), Max(spare, 0));
        peak = Max(Min(unlimited, topSpeed), Max(speed, endSpeed));
        double cruise = Max(length - Ramp(speed, peak, accel) - Ramp(endSpeed, peak, brake), 0);
        speedingUp = (peak - speed) / accel;
        braking = (peak - endSpeed) / brake;
        Duration = speedingUp + cruise / peak + braking;
    }

    public double SpeedAt(double t) =>
        t < speedingUp ? speed + accel * t : Min(endSpeed + brake * (Duration - t), peak);

    public double RemainingAt(double t) {
        if (t < speedingUp) return Max(length - (speed + SpeedAt(t)) / 2 * t, 0);
        double slowing = Min(Duration - t, braking);
        return peak * (Duration - t - slowing) + (SpeedAt(t) + endSpeed) / 2 * slowing;
    }
}

// The way to a waypoint, or round one.
class Leg {
    public Point End;
    public double Length, Heading, NextHeading;
    public double CornerDistance, RoomToBend;  //: corner_distance
    public double CornerLimit = Infinity, Wait;  // as its waypoint asks
    public double TopSpeed, EndSpeed, TurnTime;
    public bool IsBend;  // a quadratic Bézier, as long in the plan as the straights that it replaces  //: corner_distance
    public bool Repeats;  // it is on a loop

    public Leg(Point end, double length, double heading) {
        End = end;
        Length = length;
        Heading = NextHeading = heading;
        RoomToBend = length / 2;  //: corner_distance
    }

    public Point PointAt(double left) => End - TangentAt(left / 2) * left;  // the tangent changes evenly

    public Point TangentAt(double left) => Point.Toward(Heading);  //: !corner_distance
    public double HeadingAt(double left) => Heading;  //: !corner_distance
    public Point TangentAt(double left) => IsBend  //: corner_distance
        ? Point.Toward(Heading) * (left / Length) + Point.Toward(NextHeading) * (1 - left / Length)
        : Point.Toward(Heading);

    public double HeadingAt(double left) => IsBend ? TangentAt(left).Yaw : Heading;  //: corner_distance
}

static class Route {
    // A route with its defaults filled in. Neighbours on one spot count as one.
    public static List<Waypoint> Waypoints(IEnumerable<Waypoint> route, bool loop, WalkerTuning tuning) {
        var points = new List<Waypoint>();
        foreach (Waypoint given in route) {
            var point = new Waypoint(given.At) { Speed = given.Speed, Wait = given.Wait };
            point.CornerDistance = given.CornerDistance ?? tuning.CornerDistance;  //: corner_distance
            if (points.Count == 0 || !Absorbs(points.Last(), point)) points.Add(point);
        }
        if (loop && points.Count > 1 && Absorbs(points[0], points.Last())) points.RemoveAt(points.Count - 1);
        return points;
    }

    static bool Absorbs(Waypoint kept, Waypoint other) {
        if ((other.At - kept.At).Length > SamePoint) return false;
        kept.Speed = Min(kept.Speed, other.Speed);
        kept.Wait = Max(kept.Wait, other.Wait);
        kept.CornerDistance = Min(kept.CornerDistance.Value, other.CornerDistance.Value);  //: corner_distance
        return true;
    }

    // The legs from a start through the points. Up to its second point, a loop's first lap is unlike the rest.
    public static List<Leg> Straights(Point start, double facing, List<Waypoint> points, bool loop) {
        bool laps = loop && points.Count > 1;
        var legs = new List<Leg>();
        foreach (Waypoint end in laps ? points.Concat(points.Take(2)) : points) {
            Point way = end.At - start;
            legs.Add(new Leg(end.At, way.Length > SamePoint ? way.Length : 0, way.Yaw) {
                CornerLimit = end.Speed, Wait = end.Wait,
                CornerDistance = end.CornerDistance.Value,  //: corner_distance
                Repeats = laps && legs.Count >= 2,
            });
            start = end.At;
        }
        if (legs.Count > 0 && legs[0].Length == 0)
            legs[0].Heading = legs[0].NextHeading = legs.Count > 1 ? legs[1].Heading : facing;
        return legs;
    }

    // Gives each corner its speed limit or its turn on the spot.
    public static List<Leg> Joined(IEnumerable<Leg> way, WalkerTuning tuning) {
        List<Leg> straights = way.ToList(), legs = new List<Leg>();
        double reach = 0;  //: corner_distance
        for (int i = 0; i < straights.Count; i++) {
            Leg leg = straights[i], next = After(straights, i);
            legs.Add(leg);
            leg.TopSpeed = tuning.TopSpeed;
            leg.Length -= reach;  //: corner_distance
            if (next == null && !tuning.StopAtEnd && leg.Length > 0 && leg.Wait == 0)  //: stop_at_end
                leg.EndSpeed = Min(leg.CornerLimit, tuning.TopSpeed);
            if (next == null) break;
            double turn = Abs(ShortWay(leg.Heading, next.Heading));
            double limit = Min(leg.CornerLimit, tuning.TopSpeed);
            leg.NextHeading = next.Heading;
            leg.TurnTime = tuning.CornerSpeed(turn) > 0 ? 0 : turn / tuning.TurnRate;
            leg.EndSpeed = leg.Wait > 0 ? 0 : Min(tuning.CornerSpeed(turn), limit);
            reach = leg.EndSpeed > 0 ? Min(leg.CornerDistance, Min(leg.RoomToBend, next.RoomToBend)) : 0;  //: corner_distance
            if (reach > 0) {  //: corner_distance
                leg.EndSpeed = Min(Sqrt(tuning.Grip * reach / Sin(turn * Degree / 2)), limit);
                legs.Add(new Leg(leg.End + Point.Toward(next.Heading) * reach, 2 * reach, leg.Heading) {
                    IsBend = true, NextHeading = next.Heading, Repeats = leg.Repeats,
                    TopSpeed = leg.EndSpeed, EndSpeed = leg.EndSpeed,
                });
                leg.End -= Point.Toward(leg.Heading) * reach;
                leg.Length = Max(leg.Length - reach, 0);
            }
        }
        BrakeAhead(legs, tuning.Brake);
        return legs;
    }

    // Lowers each limit to a speed from which he can brake to the next. A second pass crosses a loop's seam.
    static void BrakeAhead(List<Leg> legs, double brake) {
        for (int pass = 0; pass < 2; pass++)
            for (int i = legs.Count - 1; i >= 0; i--)
                if (After(legs, i) is Leg next)
                    legs[i].EndSpeed = Min(legs[i].EndSpeed, Reachable(next.EndSpeed, brake, next.Length));
    }

    static Leg After(List<Leg> legs, int i) => i + 1 < legs.Count ? legs[i + 1] : legs.Find(leg => leg.Repeats);
}

static class Maths {
    public const double Rounding = 1e-9, SamePoint = 1e-5;
    public const double Degree = PI / 180, YawOfX = 90, Infinity = double.PositiveInfinity;
    public static readonly double FacingRate = -Log(0.02) / 0.35;  // he faces 98% of a new way after 0.35 s

    // The distance in which an even rate links two speeds, and the speed that it reaches over a distance.
    public static double Ramp(double slow, double fast, double rate) => (fast * fast - slow * slow) / (2 * rate);
    public static double Reachable(double speed, double rate, double length) =>
        Sqrt(speed * speed + 2 * rate * length);

    public static double ShortWay(double from, double to) => IEEERemainder(to - from, 360);
    public static double Within(double value, double low, double high) => Min(Max(value, low), high);
}

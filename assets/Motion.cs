// The endless spring and the run planner of Motion Sandbox (MIT licence). Metres and seconds.
using System;

public struct EndlessSpring
{
    public readonly double Rate;

    // Covers `threshold` of any distance in `time` seconds.
    public EndlessSpring(double time, double threshold) { Rate = -Math.Log(1 - threshold) / time; }

    // The share to lerp by in a frame. Exact while the target stands still.
    public double LerpK(double dt) => 1 - Math.Exp(-Rate * dt);

    // Exact for a target that moved steadily during the frame. Call it for each axis.
    public double Follow(double value, double targetBefore, double targetNow, double dt)
    {
        double x = Rate * dt, k = LerpK(dt);
        double ofMove = x < 1e-4 ? x / 2 - x * x / 6 : 1 - k / x;  // 1 - k / x cancels when x is small
        return value + (targetBefore - value) * k + (targetNow - targetBefore) * ofMove;
    }
}

// Plan anew each frame, and move by At(dt).
public struct Run
{
    public readonly double Duration, PeakSpeed;
    readonly double distance, start, middle, end, changing, cruising, braking;

    public Run(double distance, double speed, double endSpeed, double topSpeed, double accel, double brake)
    {
        this.distance = distance = Math.Max(distance, 0);
        start = speed;
        end = Math.Min(endSpeed, topSpeed);
        double spare = distance - (speed > end ? Ramp(end, speed, brake) : Ramp(speed, end, accel));
        if (spare <= 0)  // too fast: brake exactly enough. Too short: speed up all the way.
        {
            if (speed <= end) end = Math.Sqrt(speed * speed + 2 * accel * distance);
            middle = end;
            changing = distance > 0 ? 2 * distance / (start + end) : 0;
            cruising = braking = 0;
        }
        else  // the spare distance is a speed-up and a slow-down around a peak
        {
            double higher = Math.Max(speed, end);
            middle = Math.Min(Math.Sqrt(higher * higher + 2 * spare * accel * brake / (accel + brake)), topSpeed);
            changing = middle >= speed ? (middle - speed) / accel : (speed - middle) / brake;
            braking = (middle - end) / brake;
            cruising = Math.Max(distance - (speed + middle) / 2 * changing - Ramp(end, middle, brake), 0) / middle;
        }
        Duration = changing + cruising + braking;
        PeakSpeed = Math.Max(start, middle);
    }

    public void At(double t, out double covered, out double speed)
    {
        if (t >= Duration) { covered = distance; speed = end; }
        else if (t < changing)
        {
            speed = start + (middle - start) * t / changing;
            covered = (start + speed) / 2 * t;
        }
        else if (t < changing + cruising)
        {
            speed = middle;
            covered = (start + middle) / 2 * changing + middle * (t - changing);
        }
        else
        {
            speed = end + (middle - end) * (Duration - t) / braking;
            covered = distance - (speed + end) / 2 * (Duration - t);
        }
    }

    static double Ramp(double slow, double fast, double rate) => (fast * fast - slow * slow) / (2 * rate);
}

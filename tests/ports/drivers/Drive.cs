// Carries out orders.jsonl, and prints a line at each look. Both are in the scene's axes.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using MotionSandbox;
using UnityEngine;

static class Drive
{
    static Walker walker;
    static Player player;
    static readonly List<Follower> followers = new List<Follower>();

    static Vector3 Position => walker?.Position ?? player.Position;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        foreach (string line in File.ReadLines("orders.jsonl"))
            CarryOut(line.Split("[]\", ".ToCharArray(), StringSplitOptions.RemoveEmptyEntries));
    }

    static void CarryOut(string[] words)
    {
        Func<int, double> number = i => double.Parse(words[i]);
        Func<int, Vector3> ground = i => new Vector3((float)number(i), 0, -(float)number(i + 1));
        bool pixels = words.Contains("pixels");
        switch (words[0])
        {
            case "walker":
                walker = new Walker((pixels ? PixelsTunings.Walkers : MetresTunings.Walkers)[words[2]]);
                followers.Clear();
                break;
            case "player":
                player = new Player((pixels ? PixelsTunings.Players : MetresTunings.Players)[words[2]]);
                walker = null;
                followers.Clear();
                break;
            case "follower":
                var tuning = (pixels ? PixelsTunings.Followers : MetresTunings.Followers)[words[2]];
                followers.Add(new Follower(tuning, Position));
                break;
            case "walk": walker.Step(number(1)); break;
            case "steer": player.Step(new Vector2(ground(1).x, ground(1).z), number(3)); break;
            case "follow": followers.ForEach(each => each.Step(Position, number(1))); break;
            case "stop": walker.StopAhead(number(1)); break;
            case "lift": walker.LiftStop(); break;
            case "route":
                walker.SetRoute(Enumerable.Range(1, words.Length / 2 - 1).Select(i => ground(2 * i)), number(1) == 1);
                break;
            case "teleport":
                if (walker != null) walker.Teleport(ground(1));
                else player.Teleport(ground(1));
                followers.ForEach(each => each.TargetTeleported(Position));
                break;
            case "look":
                Point at = walker?.Point ?? player.Point;
                double speed = walker?.Speed ?? player.Speed, yaw = walker?.Heading ?? player.Heading;
                var others = followers.Select(each => $" {each.Position.x:R} {-each.Position.z:R}");
                int arrived = walker != null && walker.Arrived ? 1 : 0;
                Console.WriteLine($"= {at.X:R} {-at.Z:R} {speed:R} {yaw - 90:R} {arrived}{string.Concat(others)}");
                break;
        }
    }
}

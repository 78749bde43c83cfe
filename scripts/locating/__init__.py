"""The study of locating: how often is the faulty line named, and how often is it mended?"""
